// Keeps the status page current, except while somebody is using it.
const REFRESH_MILLISECONDS = 5000;

const isInUse = () =>
  document.hidden || document.getElementById("status").contains(document.activeElement) || !getSelection().isCollapsed;

setInterval(async () => {
  if (isInUse()) return;
  const reply = await fetch(location.href).catch(() => null);
  const page = new DOMParser().parseFromString(reply ? await reply.text() : "", "text/html");
  const fresh = page.getElementById("status");
  document.getElementById("unreachable").hidden = Boolean(fresh);
  if (fresh && !isInUse()) document.getElementById("status").replaceWith(fresh);
}, REFRESH_MILLISECONDS);
