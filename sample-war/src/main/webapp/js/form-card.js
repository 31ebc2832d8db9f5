import { Meter } from './meter.js';
import { duration, fromTemplate, say } from './page.js';
import { readQuotas } from './quotas.js';

/** One form, with its meters and its countdown. */
export class FormCard {
  element = fromTemplate('form-card');
  #status = this.element.querySelector('.status');
  #settings;
  #meters = [];
  #readyAt = 0;

  /** `nextNode` gives the URL of the node to send to, and `answered` hears of each response. */
  constructor(form, nextNode, answered) {
    this.element.id = form.id;
    this.element.ariaLabel = form.title;
    this.element.querySelector('h2').textContent = form.title;
    this.element.querySelector('.field span').textContent = form.field;
    this.element.elements.text.value = form.example;
    this.element.addEventListener('submit', (event) => {
      this.element.action = new URL(`f/${form.id}`, nextNode());
      if (event.submitter.value === 'fetch') {
        event.preventDefault();
        this.#send(new URL(this.element.action), answered);
      } else {
        // The page cannot see that response, so what it knows will be out of date after the Back button.
        this.#settings = null;
      }
    });
  }

  /** Starts afresh if the owner has changed the settings. */
  update({ settings, limits }) {
    if (settings === this.#settings) return;
    this.#settings = settings;
    this.#meters = limits.map((limit) => new Meter(limit));
    this.#readyAt = 0;
    this.element.querySelector('.tag').textContent = settings;
    this.element.querySelector('.meters').replaceChildren(...this.#meters.map((meter) => meter.element));
    this.element.classList.remove('refused');
    say(this.#status, 'Nothing sent yet');
    this.draw();
  }

  draw() {
    const wait = Math.ceil((this.#readyAt - Date.now()) / 1000);
    const ready = this.#readyAt ? 'Ready again' : '';
    this.element.querySelector('.countdown').textContent = wait > 0 ? `Next in ${duration(wait)}` : ready;
    if (wait <= 0) this.element.classList.remove('refused');
    this.#meters.forEach((meter) => meter.draw());
  }

  async #send(url, answered) {
    const body = new URLSearchParams(new FormData(this.element));
    const response = await fetch(url, { method: 'POST', body }).catch(() => null);
    if (!response) {
      say(this.#status, `Node ${url.port} does not answer`, 'bad');
      return;
    }
    const text = await response.text();
    const quotas = readQuotas(response.headers);
    for (const quota of quotas.filter(({ name }) => name !== 'across-forms')) {
      this.#meters.find((meter) => meter.shows(quota))?.read(quota);
    }
    const wait = Math.max(response.headers.get('Retry-After'), ...quotas.map((quota) => quota.wait));
    this.#readyAt = wait && Date.now() + wait * 1000;
    const node = new URL(response.url).port;
    this.element.classList.toggle('refused', !response.ok);
    say(this.#status, `${response.ok ? 'Accepted' : 'Refused'} by node ${node}`, response.ok ? 'good' : 'bad');
    this.draw();
    answered({ form: this.element.id, node, response, text, quotas, wait });
  }
}
