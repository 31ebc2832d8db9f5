import { duration, element } from './page.js';

const HEADERS = ['Retry-After', 'RateLimit', 'RateLimit-Policy', 'X-Request-Id'];
const HISTORY_ROWS = 7;

const tone = (response) => (response.ok ? 'good' : 'bad');
const oneItemALine = (value) => (value.includes(', ') ? `\n  ${value.replaceAll(', ', ',\n  ')}` : value);

export function showResponse(target, method, { response, text, json }) {
  const url = new URL(response.url);
  target.replaceChildren(
    `${method} ${url.host}${url.pathname}${url.search}\n`,
    element('b', { className: tone(response) }, `${response.status} ${response.statusText}\n\n`),
    ...HEADERS.filter((name) => response.headers.has(name)).flatMap((name) => [
      element('span', { className: 'name' }, `${name}: `),
      `${oneItemALine(response.headers.get(name))}\n`,
    ]),
    element('span', { className: 'name' }, `\n${json ? JSON.stringify(json, null, 2) : `(an HTML page of ${text.length} characters)`}`),
  );
}

export function addToHistory(formId, response) {
  const table = document.getElementById('history');
  table.tBodies[0].prepend(element('tr', {},
    element('td', {}, formId),
    element('td', {}, new URL(response.url).port),
    element('td', { className: tone(response) }, response.status),
    element('td', {}, result(response.headers))));
  table.tBodies[0].rows[HISTORY_ROWS]?.remove();
  table.hidden = false;
  document.getElementById('glossary').hidden = true;
}

function result(headers) {
  if (headers.has('Retry-After')) return `wait ${duration(headers.get('Retry-After'))}`;
  const left = headers.get('RateLimit')?.match(/(?<=;r=)\d+/g);
  return left ? `${Math.min(...left)} left` : '';
}
