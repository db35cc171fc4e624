// React and Base UI, with styles of its own. Rows and the session come by fetch. It has one theme.
import { Accordion, Dialog, Field, Form, Menu, Popover, Select, Tabs, Toast } from "@base-ui/react";
import { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { words as given } from "./base-ui.json";
import { LOADING, act, errorsOf, is, json, loaded, saveView, showsNothing, summary, usage, worded } from "./shared.js";
import "./base-ui.css";

const session = await json("/api/session");
const words = worded(given);
const toasts = Toast.createToastManager();
const toast = (title) => toasts.add({ title });
const links = words.links.map((link) => <a key={link} href={`/${link.toLowerCase()}`}>{link}</a>);

function Modal({ title, trigger, look = "dialog", finalFocus, children, ...rest }) {
  return (
    <Dialog.Root {...rest}>
      {trigger}
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup className={look} finalFocus={finalFocus}><Dialog.Title>{title}</Dialog.Title>{children}</Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function InvoiceForm({ onDone }) {
  const [failed, setFailed] = useState(false);
  return (
    <Form className="fields" onFormSubmit={(values) => json("/api/invoices", "POST", values).then(onDone, () => setFailed(true))}>
      {words.fields.map(({ name, label, type }) => (
        <Field.Root key={name} name={name} className="field" validate={(value) => errorsOf({ [name]: value }, words)[name] ?? null}>
          <Field.Label>{label}</Field.Label>
          <Field.Control type={type} />
          <Field.Error className="error" />
        </Field.Root>
      ))}
      {failed && <p className="failure" role="alert">{words.notSaved}</p>}
      <div className="buttons">
        <Dialog.Close>Cancel</Dialog.Close>
        <button className="primary" type={is("dead-submit") ? "button" : "submit"}>Send invoice</button>
      </div>
    </Form>
  );
}

function RowMenu({ row, card }) {
  const remind = ({ id }) => json(`/api/invoices/${id}/reminders`, "POST", {});
  return (
    <Menu.Root>
      <Menu.Trigger className="row-menu" aria-label={`Actions for ${row.customer}`}>⋯</Menu.Trigger>
      <Menu.Portal container={is("clipped-menu") ? card : undefined}>
        <Menu.Positioner align="end" sideOffset={4} collisionAvoidance={is("clipped-menu") ? { side: "none" } : undefined}>
          <Menu.Popup className="popup">
            {words.actions.map((each) => <Menu.Item key={each} className="item" onClick={() => act(each, row, words, remind, toast)}>{each}</Menu.Item>)}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}

function Invoices({ list, reload }) {
  const [status, setStatus] = useState("All");
  const card = useRef(null);
  if (list.status === "loading") return <div className="notice" role="status" aria-label="Loading"><div className="spinner" /></div>;
  if (list.status === "failed")
    return <div className="notice" role="alert"><p>{words.failed}</p><button type="button" onClick={reload}>Try again</button></div>;
  const shown = list.rows.filter((row) => status === "All" || row.status === status.toLowerCase());
  return (
    <>
      <Field.Root className="field" style={{ maxWidth: 200 }}>
        <Field.Label nativeLabel={false} render={<div />}>{words.filter}</Field.Label>
        <Select.Root value={status} onValueChange={setStatus}>
          <Select.Trigger style={{ display: "flex", alignItems: "center", justifyContent: "space-between" }}><Select.Value /><Select.Icon /></Select.Trigger>
          <Select.Portal>
            <Select.Positioner alignItemWithTrigger={false} align="start" sideOffset={4}>
              <Select.Popup className="popup">
                {["All", "Open", "Paid", "Late"].map((each) => (
                  <Select.Item key={each} value={each} className="item option"><Select.ItemText>{each}</Select.ItemText></Select.Item>
                ))}
              </Select.Popup>
            </Select.Positioner>
          </Select.Portal>
        </Select.Root>
      </Field.Root>
      <p className="summary">{summary(list.rows, list.rows.length, "amount", words.summary)}</p>
      <div className="card" ref={card}>
        {shown.length ? (
          <ul className="rows">
            {shown.map((row) => (
              <li key={row.id}>
                <div className="who"><div className="name" title={row.customer}>{row.customer}</div><div className="detail">{row.contact}</div></div>
                <div className="amount">€{row.amount}<br />{row.status}</div>
                <RowMenu row={row} card={card} />
              </li>
            ))}
          </ul>
        ) : <div className="notice"><p>{words.empty}</p></div>}
      </div>
    </>
  );
}

const Usage = () => <p>{usage(session.plan)}</p>;

const Help = () => (
  <Accordion.Root>
    {words.questions.map(([question, answer]) => (
      <Accordion.Item key={question}>
        <Accordion.Header className="question" render={<h2 />}>
          <Accordion.Trigger>{question}<span aria-hidden="true">+</span></Accordion.Trigger>
        </Accordion.Header>
        <Accordion.Panel className="answer"><p>{answer}</p><p>Your accountant can tell you more.</p></Accordion.Panel>
      </Accordion.Item>
    ))}
  </Accordion.Root>
);

const Toasts = () =>
  Toast.useToastManager().toasts.map((each) => (
    <Toast.Root key={each.id} toast={each} className="popup toast"><Toast.Title className="toast-text" /><Toast.Close aria-hidden={false}>Close</Toast.Close></Toast.Root>
  ));

function App() {
  const [list, setList] = useState(LOADING);
  const [adding, setAdding] = useState(false);
  const reload = () => {
    setList(LOADING);
    loaded(async () => ({ rows: await json("/api/invoices") })).then(setList);
  };
  useEffect(reload, []);
  if (showsNothing(list)) return null;
  const panels = { list: <Invoices list={list} reload={reload} />, usage: <Usage />, help: <Help /> };
  return (
    <Toast.Provider toastManager={toasts}>
      <header className="top">
        <span className="brand">Ledger</span>
        <nav aria-label="Main">{links}</nav>
        <Modal title="Go to" look="drawer" trigger={<Dialog.Trigger className="burger" aria-label="Open navigation">☰</Dialog.Trigger>}>
          <nav className="phone-links" aria-label="Pages">{links}</nav>
          <div className="buttons"><Dialog.Close>Close</Dialog.Close></div>
        </Modal>
      </header>
      <main>
        <h1>{words.title}</h1>
        <p className="lead">{words.lead} {session.user.name}, {session.user.roles[0].toLowerCase()}</p>
        <div className="tools">
          <Modal title={words.add} open={adding} onOpenChange={setAdding} finalFocus={!is("lost-focus")}
            trigger={<Dialog.Trigger className="add primary"><span className="add-label">{words.add}</span></Dialog.Trigger>}>
            <InvoiceForm onDone={() => { setAdding(false); toast("The invoice was sent."); }} />
          </Modal>
          <button type="button" onClick={() => saveView(toast)}>Save view</button>
          <Popover.Root>
            <Popover.Trigger>Terms</Popover.Trigger>
            <Popover.Portal>
              <Popover.Positioner sideOffset={4}>
                <Popover.Popup className="popup tip" aria-label="Terms"><Popover.Description>{words.tip}</Popover.Description></Popover.Popup>
              </Popover.Positioner>
            </Popover.Portal>
          </Popover.Root>
          {is("new-dialog") && (
            <Modal title="What is new" trigger={<Dialog.Trigger>News</Dialog.Trigger>}>
              <p>Lists now load faster.</p>
              <div className="buttons"><Dialog.Close>Close</Dialog.Close></div>
            </Modal>
          )}
        </div>
        <Tabs.Root defaultValue="list">
          <Tabs.List className="tabs">{words.tabs.map((tab) => <Tabs.Tab key={tab} value={tab}>{words[tab]}</Tabs.Tab>)}</Tabs.List>
          {words.tabs.map((tab) => <Tabs.Panel key={tab} value={tab}>{panels[tab]}</Tabs.Panel>)}
        </Tabs.Root>
      </main>
      <Toast.Portal><Toast.Viewport className="toasts"><Toasts /></Toast.Viewport></Toast.Portal>
    </Toast.Provider>
  );
}

createRoot(document.querySelector("#app")).render(<App />);
