import { duration, element } from './page.js';

const HEADERS = ['Retry-After', 'RateLimit', 'RateLimit-Policy', 'X-Request-Id'];
const HISTORY_ROWS = 7;

const tone = (response) => (response.ok ? 'good' : 'bad');
const oneItemALine = (value) => (value.includes(', ') ? `\n  ${value.replaceAll(', ', ',\n  ')}` : value);

export function showResponse(target, method, response, text) {
  const url = new URL(response.url);
  const isJson = response.headers.get('Content-Type')?.includes('json');
  target.replaceChildren(
    `${method} ${url.host}${url.pathname}${url.search}\n`,
    element('b', { className: tone(response) }, `${response.status} ${response.statusText}\n\n`),
    ...HEADERS.filter((name) => response.headers.has(name)).flatMap((name) => [
      element('span', { className: 'name' }, `${name}: `),
      `${oneItemALine(response.headers.get(name))}\n`,
    ]),
    element('span', { className: 'name' }, `\n${isJson ? JSON.stringify(JSON.parse(text), null, 2) : `(an HTML page of ${text.length} characters)`}`),
  );
}

export function addToHistory({ form, node, response, quotas, wait }) {
  const table = document.getElementById('history');
  const left = quotas.length ? `${Math.min(...quotas.map((quota) => quota.remaining))} left` : '';
  table.tBodies[0].prepend(element('tr', {},
    element('td', {}, form),
    element('td', {}, node),
    element('td', { className: tone(response) }, response.status),
    element('td', {}, response.status === 429 ? `wait ${duration(wait)}` : left)));
  table.tBodies[0].rows[HISTORY_ROWS]?.remove();
  table.hidden = false;
  document.getElementById('glossary').hidden = true;
}
