// React and Chakra UI. Rows and translations come by fetch, and a switch gives the dark theme.
import {
  Accordion, Badge, Button, ChakraProvider, CloseButton, Dialog, Drawer, Field, IconButton, Input, Menu, Popover, Portal,
  Select, Spinner, Table, Tabs, Toast, Toaster, createListCollection, createSystem, createToaster, defaultConfig,
} from "@chakra-ui/react";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { LOADING, act, errorsOf, is, json, loaded, saveView, showsNothing, summary, switchTheme, usage, worded } from "./shared.js";
import "./chakra.css";

const [messages, account] = await Promise.all([json("/locales/en.json"), json("/api/account")]);
const words = worded(messages);
const toaster = createToaster({ placement: "bottom-end" });
const toast = (title) => toaster.create({ title, closable: true });
const roles = createListCollection({ items: ["All", "Admin", "Editor", "Viewer"] });
const darken = (dark) => document.documentElement.classList.toggle("dark", dark);
const colors = {
  border: { emphasized: { value: { _light: "#71717a", _dark: "#a1a1aa" } } },
  fg: { error: { value: "var(--danger)" } },
  blue: { solid: { value: "{colors.blue.700}" } },
  purple: { solid: { value: "{colors.purple.700}" } },
  gray: { focusRing: { value: { _light: "#27272a", _dark: "#e4e4e7" } } },
};
const system = createSystem(defaultConfig, { theme: { semanticTokens: { colors } } });
const brand = is("brand-colour") ? "purple" : "blue";
const links = words.links.map((link) => <a key={link} href={`/${link.toLowerCase()}`}>{link}</a>);

function Header() {
  return (
    <header className="top">
      <span className="brand">Crew</span>
      <nav aria-label="Main">{links}</nav>
      <Button variant="ghost" onClick={() => switchTheme(darken)}>Dark mode</Button>
      <Drawer.Root>
        <Drawer.Trigger asChild><Button className="burger" variant="outline">Menu</Button></Drawer.Trigger>
        <Portal>
          <Drawer.Backdrop />
          <Drawer.Positioner>
            <Drawer.Content>
              <Drawer.Header><Drawer.Title>Go to</Drawer.Title></Drawer.Header>
              <Drawer.Body><nav className="phone-links" aria-label="Pages">{links}</nav></Drawer.Body>
              <Drawer.CloseTrigger asChild><CloseButton /></Drawer.CloseTrigger>
            </Drawer.Content>
          </Drawer.Positioner>
        </Portal>
      </Drawer.Root>
    </header>
  );
}

function Modal({ title, trigger, children, ...rest }) {
  return (
    <Dialog.Root lazyMount unmountOnExit {...rest}>
      <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px="4" overflowX="hidden">
          <Dialog.Content className="dialog">
            <Dialog.Header><Dialog.Title>{title}</Dialog.Title></Dialog.Header>
            <Dialog.Body pb="6">{children}</Dialog.Body>
            <Dialog.CloseTrigger asChild><CloseButton /></Dialog.CloseTrigger>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}

function InviteForm({ onDone }) {
  const [errors, setErrors] = useState({});
  const [failed, setFailed] = useState(false);
  async function submit(event) {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target));
    const found = errorsOf(values, words);
    setErrors(found);
    if (!Object.keys(found).length) await json("/api/members", "POST", values).then(onDone, () => setFailed(true));
  }
  return (
    <form className="fields" noValidate onSubmit={submit}>
      {words.fields.map(({ name, label, type }) => (
        <Field.Root key={name} invalid={name in errors}>
          <Field.Label>{label}</Field.Label>
          <Input name={name} type={type} borderColor="border.emphasized" />
          <Field.ErrorText className="error" textStyle="sm">{errors[name]}</Field.ErrorText>
        </Field.Root>
      ))}
      {failed && <p className="failure" role="alert">{words.notSaved}</p>}
      <div className="buttons">
        <Dialog.ActionTrigger asChild><Button variant="outline">Cancel</Button></Dialog.ActionTrigger>
        <Button colorPalette={brand} type={is("dead-submit") ? "button" : "submit"}>Send invite</Button>
      </div>
    </form>
  );
}

function RowMenu({ row }) {
  const remove = ({ id }) => json(`/api/members/${id}`, "DELETE");
  return (
    <Menu.Root lazyMount unmountOnExit positioning={{ placement: "bottom-end", flip: !is("clipped-menu") }}
      onSelect={({ value }) => act(value, row, words, remove, toast)}>
      <Menu.Trigger asChild>
        <IconButton className="row-menu" variant="ghost" aria-label={`Actions for ${row.name}`}>⋯</IconButton>
      </Menu.Trigger>
      <Portal disabled={is("clipped-menu")}>
        <Menu.Positioner>
          <Menu.Content>{words.actions.map((each) => <Menu.Item key={each} value={each} py="2.5">{each}</Menu.Item>)}</Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

function Members({ list, reload }) {
  const [role, setRole] = useState("All");
  if (list.status === "loading") return <div className="notice" role="status" aria-label="Loading"><Spinner /></div>;
  if (list.status === "failed")
    return <div className="notice" role="alert"><p>{words.failed}</p><Button variant="outline" onClick={reload}>Try again</Button></div>;
  const shown = list.rows.filter((row) => role === "All" || row.role === role.toLowerCase());
  return (
    <>
      <Select.Root collection={roles} value={[role]} onValueChange={({ value }) => setRole(value[0])} maxW="52">
        <Select.HiddenSelect />
        <Select.Label>{words.filter}</Select.Label>
        <Select.Control>
          <Select.Trigger borderColor="border.emphasized"><Select.ValueText /></Select.Trigger>
          <Select.IndicatorGroup><Select.Indicator /></Select.IndicatorGroup>
        </Select.Control>
        <Portal>
          <Select.Positioner>
            <Select.Content>
              {roles.items.map((each) => <Select.Item className="option" key={each} item={each}>{each}<Select.ItemIndicator /></Select.Item>)}
            </Select.Content>
          </Select.Positioner>
        </Portal>
      </Select.Root>
      <p className="summary">{summary(list.rows, list.total, "hours", words.summary)}</p>
      <div className="card">
        {shown.length ? (
          <Table.Root tableLayout="fixed">
            <Table.Header>
              <Table.Row bg="none">
                <Table.ColumnHeader>Member</Table.ColumnHeader>
                <Table.ColumnHeader w="28%">Role</Table.ColumnHeader>
                <Table.ColumnHeader w="16"><span className="unseen">Actions</span></Table.ColumnHeader>
              </Table.Row>
            </Table.Header>
            <Table.Body>
              {shown.map((row) => (
                <Table.Row key={row.id} bg="none">
                  <Table.Cell><div className="who"><div className="name">{row.name}</div><div className="detail">{row.email}</div></div></Table.Cell>
                  <Table.Cell><Badge size="md" textTransform="capitalize">{row.role}</Badge></Table.Cell>
                  <Table.Cell><RowMenu row={row} /></Table.Cell>
                </Table.Row>
              ))}
            </Table.Body>
          </Table.Root>
        ) : <div className="notice"><p>{words.empty}</p></div>}
      </div>
    </>
  );
}

const Usage = () => <p>{usage(account.plan)}</p>;

const Help = () => (
  <Accordion.Root collapsible>
    {words.questions.map(([question, answer], at) => (
      <Accordion.Item key={question} value={`question-${at}`}>
        <Accordion.ItemTrigger justifyContent="space-between" textAlign="start">{question}<Accordion.ItemIndicator /></Accordion.ItemTrigger>
        <Accordion.ItemContent>
          <Accordion.ItemBody className="answer"><p>{answer}</p><p>Write to us if you need more.</p></Accordion.ItemBody>
        </Accordion.ItemContent>
      </Accordion.Item>
    ))}
  </Accordion.Root>
);

function App() {
  const [list, setList] = useState(LOADING);
  const [inviting, setInviting] = useState(false);
  const reload = () => {
    setList(LOADING);
    loaded(() => json("/api/members?page=1").then(({ items, total }) => ({ rows: items, total }))).then(setList);
  };
  useEffect(reload, []);
  if (showsNothing(list)) return null;
  const panels = { list: <Members list={list} reload={reload} />, usage: <Usage />, help: <Help /> };
  return (
    <>
      <Header />
      <main>
        <h1>{words.title}</h1>
        <p className="lead">{words.lead}</p>
        <div className="tools">
          <Modal title={words.add} open={inviting} onOpenChange={({ open }) => setInviting(open)} restoreFocus={!is("lost-focus")}
            onExitComplete={() => is("lost-focus") && document.activeElement.blur()}
            trigger={<Button className="add" colorPalette={brand}><span className="add-label">{words.add}</span></Button>}>
            <InviteForm onDone={() => { setInviting(false); toast("The invitation is on its way."); }} />
          </Modal>
          <Button variant="outline" onClick={() => saveView(toast)}>Save view</Button>
          <Popover.Root lazyMount unmountOnExit>
            <Popover.Trigger asChild><Button variant="outline">Roles</Button></Popover.Trigger>
            <Portal>
              <Popover.Positioner>
                <Popover.Content aria-label="About roles"><Popover.Body className="tip"><p>{words.tip}</p></Popover.Body></Popover.Content>
              </Popover.Positioner>
            </Portal>
          </Popover.Root>
          {is("new-dialog") && <Modal title="What is new" trigger={<Button variant="outline">News</Button>}><p>Lists now load faster.</p></Modal>}
        </div>
        <Tabs.Root defaultValue="list" lazyMount unmountOnExit>
          <Tabs.List>{words.tabs.map((tab) => <Tabs.Trigger key={tab} value={tab}>{words[tab]}</Tabs.Trigger>)}</Tabs.List>
          {words.tabs.map((tab) => <Tabs.Content key={tab} value={tab}>{panels[tab]}</Tabs.Content>)}
        </Tabs.Root>
      </main>
      <Portal>
        <Toaster toaster={toaster} insetInline={{ mdDown: "4" }}>
          {({ title }) => <Toast.Root width={{ md: "sm" }}><Toast.Title className="toast-text">{title}</Toast.Title><Toast.CloseTrigger boxSize="7" /></Toast.Root>}
        </Toaster>
      </Portal>
    </>
  );
}

darken(localStorage.theme === "dark");
createRoot(document.querySelector("#app")).render(<ChakraProvider value={system}><App /></ChakraProvider>);
