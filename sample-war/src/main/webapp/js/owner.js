import { call, fromTemplate, rate, say } from './page.js';

const signIn = document.getElementById('sign-in');

function asOwner(method, path, body) {
  return call(`api/owner/${path}`, { method, body, headers: { Authorization: `Bearer ${sessionStorage.token}` } });
}

/** Shows in the form what the action resolves to, or why it failed. */
function onSubmit(form, action) {
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const status = form.querySelector('.status');
    say(status, '');
    try {
      say(status, await action(), 'good');
    } catch (error) {
      say(status, error.message, 'bad');
    }
  });
}

function editor({ id, title, settings, limits }) {
  const form = fromTemplate('editor');
  const fields = form.elements;
  form.id = id;
  form.ariaLabel = title;
  form.querySelector('h2').textContent = title;
  form.querySelector('.tag').textContent = settings;
  say(form.querySelector('.status'), `Now ${limits.map(rate).join(' and ')}.`);

  const [preset, limit, window, , cap] = settings.split(/[ /]/);
  fields.preset.value = preset;
  if (preset === 'custom') {
    fields.limit.value = limit;
    fields.window.value = window;
    fields.cap.value = cap ?? '';
  }
  const showChoice = () => {
    fields.numbers.disabled = fields.preset.value !== 'custom';
    form.querySelectorAll('[data-preset]').forEach((about) => {
      about.hidden = about.dataset.preset !== fields.preset.value;
    });
  };
  showChoice();
  form.addEventListener('change', showChoice);

  // The numbers go to the server unchecked: the message that comes back is Weir's own.
  onSubmit(form, async () => {
    const saved = await asOwner('PUT', `forms/${id}`, typedSettings(fields));
    form.querySelector('.tag').textContent = saved.settings;
    return `Saved: ${saved.limits.map(rate).join(' and ')}.`;
  });
  return form;
}

function typedSettings({ preset, limit, window, cap }) {
  if (preset.value !== 'custom') return preset.value;
  return `custom ${limit.value}/${window.value}${cap.value.trim() ? ` cap ${cap.value}/1m` : ''}`;
}

onSubmit(signIn, async () => {
  sessionStorage.token = signIn.elements.token.value.trim();
  const forms = await asOwner('GET', 'forms').catch((error) => {
    sessionStorage.removeItem('token');
    throw error;
  });
  document.getElementById('forms').replaceChildren(...forms.map(editor));
  document.getElementById('settings').hidden = false;
  signIn.hidden = true;
  return '';
});

onSubmit(document.getElementById('refill'), async () => {
  await asOwner('POST', 'refill');
  return 'Every visitor has a full allowance again.';
});

/** The printed link has the token after the #, which the browser never sends, and which leaves the address bar here. */
function unlockIfKnown() {
  signIn.elements.token.value = location.hash.slice(1) || sessionStorage.token || '';
  history.replaceState(null, '', location.pathname);
  if (signIn.elements.token.value) signIn.requestSubmit();
}

addEventListener('hashchange', unlockIfKnown);
unlockIfKnown();
