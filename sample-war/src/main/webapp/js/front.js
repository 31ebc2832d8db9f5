import { FormCard } from './form-card.js';
import { Meter } from './meter.js';
import { nextNode, showNodes } from './node-choice.js';
import { call } from './page.js';
import { addToHistory, showResponse } from './responses.js';
import { startTimeline } from './timeline.js';

const cards = new Map();
let acrossForms;

function answered(exchange) {
  showResponse(document.getElementById('response'), 'POST', exchange.response, exchange.text);
  addToHistory(exchange);
  const quota = exchange.quotas.find(({ name }) => name === 'across-forms');
  if (quota) {
    if (!acrossForms?.shows(quota)) {
      acrossForms = new Meter(quota, ' across all forms');
      document.getElementById('across').replaceChildren(acrossForms.element);
    }
    acrossForms.read(quota);
    acrossForms.draw();
  }
}

/** Picks up nodes that come and go, and what the owner saves. */
async function refresh() {
  const offline = document.getElementById('offline');
  try {
    const { nodes, forms } = await call('api/site');
    showNodes(nodes);
    for (const form of forms) {
      if (!cards.has(form.id)) {
        cards.set(form.id, new FormCard(form, nextNode, answered));
        document.getElementById('forms').append(cards.get(form.id).element);
      }
      cards.get(form.id).update(form);
    }
    offline.textContent = '';
  } catch (error) {
    offline.textContent = error.message;
  }
}

document.getElementById('calls').addEventListener('submit', async (event) => {
  event.preventDefault();
  const target = document.getElementById('api-response');
  try {
    const headers = { 'X-API-Key': event.target.elements.key.value };
    const response = await fetch(event.submitter.value, { headers });
    showResponse(target, 'GET', response, await response.text());
  } catch {
    target.textContent = 'This node does not answer.';
  }
});

addEventListener('pageshow', refresh);
setInterval(() => document.hidden || refresh(), 2000);
setInterval(() => [...cards.values(), acrossForms].forEach((part) => part?.draw()), 200);
startTimeline();
