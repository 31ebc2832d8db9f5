// What both pages need. Text from the server or the visitor only ever becomes text nodes.

export const PATIENCE_MILLIS = 8000;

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

/** Resolves to the response and its text, or rejects with a message to show if the node is gone or hangs. */
export async function exchange(url, options) {
  try {
    const response = await fetch(url, { cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MILLIS), ...options });
    const text = await response.text();
    const isJson = text && response.headers.get('Content-Type')?.includes('json');
    return { response, text, json: isJson ? JSON.parse(text) : null };
  } catch {
    throw new Error(noAnswer(url));
  }
}

export function noAnswer(url) {
  return `Node ${new URL(url, location.href).port} does not answer.`;
}

/** Resolves to the JSON body, or rejects with a message to show and the status, if there is one. */
export async function call(path, options) {
  const { response, json } = await exchange(path, options);
  if (response.ok) return json;
  const wait = response.headers.get('Retry-After');
  const message = json?.error?.message ?? `The server answered ${response.status}.`;
  throw Object.assign(new Error(wait ? `${message} Try again in ${duration(wait)}.` : message), { status: response.status });
}

export function duration(seconds) {
  if (seconds < 100) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}
