// Vue and PrimeVue. Rows and settings come by XHR, and a media query gives the dark theme.
import { definePreset, palette } from "@primeuix/themes";
import Aura from "@primeuix/themes/aura";
import {
  Accordion, AccordionContent, AccordionHeader, AccordionPanel, Button, Column, Config, DataTable, Dialog, Drawer, InputText,
  Menu, Message, Popover, ProgressSpinner, Select, Tab, TabList, TabPanel, TabPanels, Tabs, Tag, Toast, ToastService, useToast,
} from "primevue";
import { computed, createApp, reactive, ref } from "vue/dist/vue.esm-bundler.js";
import { words as given } from "./primevue.json";
import { LOADING, act, errorsOf, is, loaded, saveView, showsNothing, summary, usage, worded } from "./shared.js";
import "./primevue.css";

const request = (method, url, body) =>
  new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, url);
    xhr.onload = () => (xhr.status < 400 ? resolve(JSON.parse(xhr.responseText)) : reject(new Error(`${url} answered ${xhr.status}`)));
    xhr.onerror = () => reject(new Error(`${url} cannot be reached`));
    if (body) xhr.setRequestHeader("Content-Type", "application/json");
    xhr.send(body && JSON.stringify(body));
  });

const settings = await request("GET", "/v2/settings");
const words = worded(given);
const stages = [{ code: "all", label: "All stages" }, ...settings.stages];
const stageOf = (row) => settings.stages.find((each) => each.code === row.stage);

function useNotice() {
  const toast = useToast();
  return (summary) => toast.add({ summary, severity: "secondary", life: 5000 });
}

const RowMenu = {
  props: ["row"],
  setup(props) {
    const toast = useNotice();
    const cancel = ({ id }) => request("PATCH", `/v2/orders/${id}`, { cancelled: true });
    const trigger = ref();
    function command({ item }) {
      trigger.value.$el.focus();
      act(item.label, props.row, words, cancel, toast);
    }
    return { items: words.actions.map((label) => ({ label, command })), trigger, is, open: ref(false) };
  },
  template: `<div class="anchor">
    <Button ref="trigger" class="row-menu" text severity="secondary" label="⋯" aria-haspopup="menu" :aria-expanded="open"
      :aria-label="'Actions for ' + row.recipient" @click="$refs.menu.toggle($event)" />
    <Menu ref="menu" popup :model="items" aria-label="Actions" :appendTo="is('clipped-menu') ? 'self' : 'body'"
      @show="open = true" @hide="open = false" />
  </div>`,
};

const OrderForm = {
  emits: ["done", "cancel"],
  setup(_, { emit }) {
    const [values, errors, failed] = [reactive({}), ref({}), ref(false)];
    async function submit() {
      errors.value = errorsOf(values, words);
      if (Object.keys(errors.value).length) return;
      await request("POST", "/v2/orders", values).then(() => emit("done"), () => { failed.value = true; });
    }
    return { words, values, errors, failed, submit, is };
  },
  template: `<form class="fields" novalidate @submit.prevent="submit">
    <div v-for="{ name, label, type } in words.fields" :key="name" class="field">
      <label :for="name">{{ label }}</label>
      <InputText :id="name" v-model="values[name]" :type="type" :invalid="name in errors"
        :aria-describedby="errors[name] && name + '-error'" fluid />
      <Message v-if="errors[name]" :id="name + '-error'" class="error" severity="error" size="small" variant="simple">{{ errors[name] }}</Message>
    </div>
    <p v-if="failed" class="failure" role="alert">{{ words.notSaved }}</p>
    <div class="buttons">
      <Button label="Cancel" severity="secondary" @click="$emit('cancel')" />
      <Button label="Place order" :type="is('dead-submit') ? 'button' : 'submit'" />
    </div>
  </form>`,
};

const App = {
  components: { RowMenu, OrderForm },
  setup() {
    const [list, stage, open] = [ref(LOADING), ref("all"), reactive({})];
    async function reload() {
      list.value = LOADING;
      list.value = await loaded(() => request("GET", "/v2/orders").then(({ data, meta }) => ({ rows: data, total: meta.count })));
    }
    reload();
    const shown = computed(() => list.value.rows.filter((row) => ["all", row.stage].includes(stage.value)));
    const closed = () => is("lost-focus") && document.activeElement.blur();
    const helpers = { is, saveView, showsNothing, stageOf, summary, usage };
    return { words, settings, stages, list, stage, shown, open, tab: ref("list"), reload, closed, toast: useNotice(), ...helpers };
  },
  template: `<template v-if="!showsNothing(list)">
    <header class="top">
      <span class="brand">Depot</span>
      <nav aria-label="Main"><a v-for="link in words.links" :href="'/' + link.toLowerCase()">{{ link }}</a></nav>
      <Button ref="burger" class="burger" label="Menu" severity="secondary" @click="open.links = true" />
      <Drawer v-model:visible="open.links" header="Go to" position="right" role="dialog" aria-label="Go to" @after-hide="$refs.burger.$el.focus()">
        <nav class="phone-links" aria-label="Pages"><a v-for="link in words.links" :href="'/' + link.toLowerCase()">{{ link }}</a></nav>
      </Drawer>
    </header>
    <main>
      <h1>{{ words.title }}</h1>
      <p class="lead">{{ words.lead }}</p>
      <div class="tools">
        <Button class="add" :label="words.add" @click="open.form = true" />
        <Button label="Save view" severity="secondary" @click="saveView(toast)" />
        <Button ref="cutOff" label="Cut-off" severity="secondary" aria-haspopup="dialog" @click="$refs.tip.toggle($event)" />
        <Button v-if="is('new-dialog')" label="News" severity="secondary" @click="open.news = true" />
      </div>
      <Popover ref="tip" aria-label="Cut-off time">
        <div class="tip fields"><p>{{ words.tip }}</p><Button label="Got it" severity="secondary" autofocus @click="$refs.tip.hide(); $refs.cutOff.$el.focus()" /></div>
      </Popover>
      <Dialog v-model:visible="open.form" class="dialog" modal :header="words.add" style="width: 26rem; max-width: 92vw" @after-hide="closed">
        <OrderForm @cancel="open.form = false" @done="open.form = false; toast('The order was placed.')" />
      </Dialog>
      <Dialog v-model:visible="open.news" modal header="What is new" style="width: 20rem"><p>Lists now load faster.</p></Dialog>
      <Tabs v-model:value="tab">
        <TabList><Tab v-for="each in words.tabs" :key="each" :value="each">{{ words[each] }}</Tab></TabList>
        <TabPanels style="padding-inline: 0">
          <TabPanel value="list">
            <div v-if="list.status === 'loading'" class="notice"><ProgressSpinner aria-label="Loading" /></div>
            <div v-else-if="list.status === 'failed'" class="notice">
              <Message severity="error" variant="simple">{{ words.failed }}</Message><Button label="Try again" severity="secondary" @click="reload" />
            </div>
            <template v-else>
              <div class="field" style="max-width: 13rem">
                <span id="stage-label">{{ words.filter }}</span>
                <Select v-model="stage" :options="stages" optionLabel="label" optionValue="code" ariaLabelledby="stage-label"
                  :pt="{ option: 'option', list: { 'aria-label': words.filter } }" />
              </div>
              <p class="summary">{{ summary(list.rows, list.total, "weightKg", words.summary) }}</p>
              <div class="card" style="padding: 4px">
                <DataTable :value="shown" dataKey="id" tableStyle="table-layout: fixed">
                  <template #empty><div class="notice"><p>{{ words.empty }}</p></div></template>
                  <Column header="Recipient" bodyStyle="padding-right: 0">
                    <template #body="{ data }"><div class="who"><div class="name">{{ data.recipient }}</div><div class="detail">{{ data.address }}</div></div></template>
                  </Column>
                  <Column header="Stage" style="width: 6.5rem; padding-inline: 8px 0">
                    <template #body="{ data }"><Tag :value="stageOf(data).label" :severity="stageOf(data).severity" /></template>
                  </Column>
                  <Column style="width: 3rem; padding-inline: 0">
                    <template #header><span class="unseen">Actions</span></template>
                    <template #body="{ data }"><RowMenu :row="data" /></template>
                  </Column>
                </DataTable>
              </div>
            </template>
          </TabPanel>
          <TabPanel value="usage"><p v-if="tab === 'usage'">{{ usage(settings.plan) }}</p></TabPanel>
          <TabPanel value="help">
            <Accordion>
              <AccordionPanel v-for="([question, answer], at) in words.questions" :key="question" :value="String(at)">
                <AccordionHeader>{{ question }}</AccordionHeader>
                <AccordionContent><div class="answer"><p>{{ answer }}</p><p>The dispatch desk knows more.</p></div></AccordionContent>
              </AccordionPanel>
            </Accordion>
          </TabPanel>
        </TabPanels>
      </Tabs>
    </main>
    <Toast position="bottom-right" :pt="{ summary: 'toast-text' }" />
  </template>`,
};

const light = {
  primary: { color: "{primary.700}", hoverColor: "{primary.800}", activeColor: "{primary.900}" },
  text: { mutedColor: "{surface.600}" },
  formField: { borderColor: "{surface.500}", hoverBorderColor: "{surface.700}", iconColor: "{surface.600}", invalidBorderColor: "{red.600}" },
};
const dark = { formField: { borderColor: "{surface.400}", hoverBorderColor: "{surface.300}" } };
const preset = definePreset(Aura, { semantic: { primary: palette(is("brand-colour") ? "{rose}" : "{teal}"), colorScheme: { light, dark } } });
const app = createApp(App).use(Config, { theme: { preset } }).use(ToastService);
const used = {
  Accordion, AccordionContent, AccordionHeader, AccordionPanel, Button, Column, DataTable, Dialog, Drawer, InputText, Menu,
  Message, Popover, ProgressSpinner, Select, Tab, TabList, TabPanel, TabPanels, Tabs, Tag, Toast,
};
for (const [name, component] of Object.entries(used)) app.component(name, component);
app.mount("#app");
