// Lit and Vaadin's web components. All data comes by GraphQL, and a switch gives the dark theme.
import "@vaadin/vaadin-lumo-styles/color-global.js";
import "@vaadin/accordion";
import "@vaadin/button";
import "@vaadin/dialog";
import "@vaadin/email-field";
import "@vaadin/item";
import "@vaadin/list-box";
import "@vaadin/menu-bar";
import "@vaadin/popover";
import "@vaadin/progress-bar";
import "@vaadin/select";
import "@vaadin/tabs";
import "@vaadin/tabsheet";
import "@vaadin/text-field";
import { dialogRenderer } from "@vaadin/dialog/lit.js";
import { Notification } from "@vaadin/notification";
import { popoverRenderer } from "@vaadin/popover/lit.js";
import { selectRenderer } from "@vaadin/select/lit.js";
import { LitElement, html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { LOADING, act, errorsOf, is, json, loaded, saveView, showsNothing, summary, switchTheme, usage, worded } from "./shared.js";
import { words as given } from "./vaadin.json";
import "./vaadin.css";

async function graphql(operationName, query, variables = {}) {
  const { data, errors } = await json("/graphql", "POST", { operationName, query, variables });
  if (errors) throw new Error(errors[0].message);
  return data;
}

const TICKETS = "query Tickets { tickets { totalCount edges { node { id title requester { name } priority waitedHours } } } }";
const { viewer } = await graphql("Viewer", "query Viewer { viewer { name plan { name limit renews } } }");
const words = worded(given);
const toast = (text) => Notification.show(html`<span class="toast-text">${text}</span>`, { position: "bottom-end" });
const darken = (dark) => (dark ? document.documentElement.setAttribute("theme", "dark") : document.documentElement.removeAttribute("theme"));
const links = words.links.map((link) => html`<a href="/${link.toLowerCase()}">${link}</a>`);
const options = () => html`<vaadin-list-box aria-label=${words.filter}>
  ${["All", "Urgent", "Normal", "Low"].map((each) => html`<vaadin-item class="option" value=${each.toUpperCase()} label=${each}>${each}</vaadin-item>`)}
</vaadin-list-box>`;
const close = ({ id }) => graphql("Close", "mutation Close($id: ID!) { closeTicket(id: $id) { id } }", { id });

function rowOf(row) {
  const component = Object.assign(document.createElement("vaadin-menu-bar-item"), { textContent: "⋯", ariaLabel: `Actions for ${row.title}` });
  return html`<li>
    <div class="who"><div class="name">${row.title}</div><div class="detail">${row.requester.name}</div></div>
    <span class="priority">${row.priority.toLowerCase()}</span>
    <vaadin-menu-bar class="row-menu" theme="icon" .items=${[{ component, children: words.actions.map((text) => ({ text })) }]}
      @item-selected=${({ detail }) => act(detail.value.text, row, words, close, toast)}></vaadin-menu-bar>
  </li>`;
}

class SupportQueue extends LitElement {
  static properties = { list: {}, priority: {}, tab: {}, open: {}, errors: {}, failed: {}, showsLinks: {} };

  constructor() {
    super();
    Object.assign(this, { priority: "ALL", tab: 0, open: "", errors: {}, values: {}, showsLinks: false });
    this.reload();
  }

  createRenderRoot() {
    return this;
  }

  async reload() {
    this.list = LOADING;
    this.list = await loaded(async () => {
      const { tickets } = await graphql("Tickets", TICKETS);
      return { rows: tickets.edges.map((edge) => edge.node), total: tickets.totalCount };
    });
  }

  async submit() {
    this.errors = errorsOf(this.values, words);
    if (Object.keys(this.errors).length) return;
    try {
      await graphql("Open", "mutation Open($input: TicketInput!) { openTicket(input: $input) { id } }", { input: this.values });
      this.open = "";
      toast("The ticket is open.");
    } catch {
      this.failed = true;
    }
  }

  field({ name, label, type }) {
    const [error, keep] = [this.errors[name], (event) => { this.values[name] = event.target.value; }];
    return type === "email"
      ? html`<vaadin-email-field label=${label} manual-validation .invalid=${!!error} .errorMessage=${error} @input=${keep}></vaadin-email-field>`
      : html`<vaadin-text-field label=${label} manual-validation .invalid=${!!error} .errorMessage=${error} @input=${keep}></vaadin-text-field>`;
  }

  form() {
    return html`<div class="fields" style="min-width: min(20rem, 70vw)">
      ${words.fields.map((each) => this.field(each))}
      ${this.failed ? html`<p class="failure" role="alert">${words.notSaved}</p>` : nothing}
      <div class="buttons">
        <vaadin-button @click=${() => { this.open = ""; }}>Cancel</vaadin-button>
        <vaadin-button theme="primary" @click=${is("dead-submit") ? null : () => this.submit()}>Create ticket</vaadin-button>
      </div>
    </div>`;
  }

  dialog(name, title, content) {
    const changed = ({ detail }) => { if (!detail.value && this.open === name) this.open = ""; };
    return html`<vaadin-dialog overlay-class="dialog-overlay" header-title=${title} .opened=${this.open === name} @opened-changed=${changed}
      @closed=${() => is("lost-focus") && document.activeElement.blur()} ${dialogRenderer(content, [this.errors, this.failed])}></vaadin-dialog>`;
  }

  tickets() {
    const { status, rows, total } = this.list;
    if (status === "loading") return html`<div class="notice"><vaadin-progress-bar indeterminate aria-label="Loading"></vaadin-progress-bar></div>`;
    if (status === "failed")
      return html`<div class="notice" role="alert"><p>${words.failed}</p><vaadin-button @click=${this.reload}>Try again</vaadin-button></div>`;
    const shown = rows.filter((row) => ["ALL", row.priority].includes(this.priority));
    return html`
      <vaadin-select label=${words.filter} ${selectRenderer(options, [])} .value=${this.priority} @change=${({ target }) => { this.priority = target.value; }}></vaadin-select>
      <p class="summary">${summary(rows, total, "waitedHours", words.summary)}</p>
      <div class="card">
        ${guard([rows, this.priority], () => (shown.length ? html`<ul class="rows">${shown.map(rowOf)}</ul>` : html`<div class="notice"><p>${words.empty}</p></div>`))}
      </div>`;
  }

  help() {
    return html`<vaadin-accordion .opened=${null}>
      ${words.questions.map(([question, answer]) => html`<vaadin-accordion-panel>
        <vaadin-accordion-heading slot="summary" aria-level="2">${question}</vaadin-accordion-heading>
        <div class="answer"><p>${answer}</p><p>Your team lead knows more.</p></div>
      </vaadin-accordion-panel>`)}
    </vaadin-accordion>`;
  }

  render() {
    if (showsNothing(this.list)) return nothing;
    const panels = { list: this.tickets(), usage: html`<p>${words.tabs[this.tab] === "usage" ? usage(viewer.plan) : ""}</p>`, help: this.help() };
    const news = () => html`<p>Lists now load faster.</p><vaadin-button @click=${() => { this.open = ""; }}>Close</vaadin-button>`;
    return html`
      <header class="top">
        <span class="brand">Relay</span>
        <nav aria-label="Main">${links}</nav>
        <vaadin-button theme="tertiary" @click=${() => switchTheme(darken)}>Switch theme</vaadin-button>
        <vaadin-button class="burger" aria-expanded=${this.showsLinks} aria-controls="pages" @click=${() => { this.showsLinks = !this.showsLinks; }}>Menu</vaadin-button>
      </header>
      <nav id="pages" class="phone-links" aria-label="Pages" style="padding: 0 12px" ?hidden=${!this.showsLinks}>${links}</nav>
      <main>
        <h1>${words.title}</h1>
        <p class="lead">${words.lead} ${viewer.name}</p>
        <div class="tools">
          <vaadin-button class="add" theme="primary" @click=${() => { this.open = "form"; }}><span class="add-label">${words.add}</span></vaadin-button>
          <vaadin-button @click=${() => saveView(toast)}>Save view</vaadin-button>
          <vaadin-button id="targets">Targets</vaadin-button>
          ${is("new-dialog") ? html`<vaadin-button @click=${() => { this.open = "news"; }}>News</vaadin-button>` : nothing}
        </div>
        <vaadin-popover for="targets" accessible-name="Targets" ${popoverRenderer(() => html`<div class="tip"><p>${words.tip}</p></div>`, [])}></vaadin-popover>
        ${this.dialog("form", words.add, () => this.form())} ${this.dialog("news", "What is new", news)}
        <vaadin-tabsheet @selected-changed=${({ detail }) => { this.tab = detail.value; }}>
          <vaadin-tabs slot="tabs">${words.tabs.map((tab) => html`<vaadin-tab id="${tab}-tab">${words[tab]}</vaadin-tab>`)}</vaadin-tabs>
          ${words.tabs.map((tab) => html`<div tab="${tab}-tab">${panels[tab]}</div>`)}
        </vaadin-tabsheet>
      </main>`;
  }
}

darken(localStorage.theme === "dark");
customElements.define("support-queue", SupportQueue);
document.querySelector("#app").append(new SupportQueue());
