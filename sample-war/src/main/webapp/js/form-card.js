import { duration, element, exchange, fromTemplate, noAnswer, PATIENCE_MILLIS, say } from './page.js';
import { inWords } from './rates.js';

const MOST_UNITS = 30;

/** One form, with what is left of this visitor's allowance. */
export class FormCard {
  element = fromTemplate('form-card');
  #status = this.element.querySelector('.status');
  #sent = 0;

  /** `nextNode` gives the URL of the node to send to, and `answered` hears of each response. */
  constructor(form, nextNode, answered) {
    this.element.id = form.id;
    this.element.ariaLabel = form.title;
    this.element.querySelector('h2').textContent = form.title;
    this.element.querySelector('.field span').textContent = form.field;
    this.element.elements.text.value = form.example;
    this.element.addEventListener('submit', (event) => {
      const url = new URL(`f/${form.id}`, nextNode());
      say(this.#status, `Sending to node ${url.port}…`);
      if (event.submitter.value === 'fetch') {
        event.preventDefault();
        this.#send(url, answered);
      } else {
        this.#post(url);
      }
    });
  }

  /** Draws what the server says, so that a refill, a browser post and another tab all show. */
  update({ form: { settings, limits }, left, retryAfter }) {
    const quota = Math.min(...limits.map((limit) => limit.quota));
    const units = Math.min(quota, MOST_UNITS);
    this.element.querySelector('.tag').textContent = settings;
    this.element.querySelector('.rate').textContent = inWords(limits);
    this.element.querySelector('.left').textContent = `${left} left`;
    this.element.querySelector('.units').replaceChildren(...Array.from({ length: units }, (_, unit) =>
      element('i', { className: unit < (left * units) / quota ? 'full' : '' })));
    this.element.querySelector('.countdown').textContent = retryAfter ? `Next in ${duration(retryAfter)}` : 'Ready';
    this.element.classList.toggle('spent', retryAfter > 0);
  }

  async #send(url, answered) {
    const mine = ++this.#sent;
    const report = (text, tone) => mine === this.#sent && say(this.#status, text, tone);
    // With this query, the sample's RefusalRenderer names the limit that refused.
    url.search = 'explain=true';
    try {
      const answer = await exchange(url, { method: 'POST', body: new URLSearchParams(new FormData(this.element)) });
      if (answer.response.ok) report(`Accepted by node ${url.port}`, 'good');
      else report(`Refused by node ${url.port}. ${answer.json?.error?.message ?? ''}`, 'bad');
      answered(this.element.id, answer);
    } catch (error) {
      report(error.message, 'bad');
    }
  }

  /** The browser sends this one, and would wait for a node that hangs for minutes. */
  #post(url) {
    this.#sent++;
    this.element.action = url;
    const timer = setTimeout(() => {
      stop();
      say(this.#status, noAnswer(url), 'bad');
    }, PATIENCE_MILLIS);
    addEventListener('pagehide', () => {
      clearTimeout(timer);
      say(this.#status, '');
    }, { once: true });
  }
}
