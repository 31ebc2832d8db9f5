// What both pages need. Text from the server or the visitor only ever becomes text nodes.

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

/** The tone is "good", "bad" or nothing. */
export function say(status, text, tone = '') {
  status.textContent = text;
  status.className = `status ${tone}`;
}

/** Resolves to the JSON body, or rejects with a message to show. */
export async function call(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error('This node does not answer. Is it still running?');
  });
  const body = await response.json().catch(() => null);
  if (!response.ok) {
    const wait = response.headers.get('Retry-After');
    const message = body?.error?.message ?? `The server answered ${response.status}.`;
    throw new Error(wait ? `${message} Try again in ${duration(wait)}.` : message);
  }
  return body;
}

export function duration(seconds) {
  if (seconds < 100) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

const WINDOWS = { 10: 'in 10 seconds', 60: 'a minute', 600: 'in 10 minutes', 3600: 'an hour', 86400: 'a day' };

export function rate({ quota, seconds }) {
  return `${quota} ${WINDOWS[seconds] ?? `in ${duration(seconds)}`}`;
}
