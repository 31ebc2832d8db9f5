/** Reads RateLimit-Policy and RateLimit, as Weir writes them, into one object for each limit. */
export function readQuotas(headers) {
  const policies = items(headers.get('RateLimit-Policy'));
  return [...items(headers.get('RateLimit'))].map(([name, { r, t }]) => {
    const { q, w } = policies.get(name);
    return { name, quota: q, seconds: w, remaining: r, wait: r === 0 ? t : 0 };
  });
}

function items(field) {
  return new Map([...(field ?? '').matchAll(/"([^"]*)"([^,]*)/g)].map(([, name, parameters]) => [
    name,
    Object.fromEntries([...parameters.matchAll(/;(\w+)=(\d+)/g)].map(([, key, value]) => [key, Number(value)])),
  ]));
}
