import { exchange } from './page.js';
import { showResponse } from './responses.js';

const form = document.getElementById('calls');
const target = document.getElementById('api-response');
let latest = 0;

export function startApiPanel() {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    send(event.submitter.value, Number(event.submitter.dataset.times ?? 1));
  });
}

/** Of several calls at once it shows all the statuses, and a refusal in full. */
async function send(path, times) {
  const mine = ++latest;
  const headers = { 'X-API-Key': form.elements.key.value };
  target.textContent = 'Waiting for the answer…';
  target.parentElement.classList.add('in-use');
  try {
    const answers = await Promise.all(Array.from({ length: times }, () => exchange(path, { headers })));
    if (mine !== latest) return;
    showResponse(target, 'GET', answers.find(({ response }) => !response.ok) ?? answers[0]);
    if (times > 1) target.prepend(`${times} at once: ${answers.map(({ response }) => response.status).sort().join(', ')}\n\n`);
  } catch (error) {
    if (mine === latest) target.textContent = error.message;
  }
  target.parentElement.scrollIntoView({ block: 'nearest' });
}
