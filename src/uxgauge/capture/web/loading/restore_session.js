// Gives a new tab the sessionStorage that the login left, which a browser keeps for one tab only.
(origin, entries) => {
  if (location.origin !== origin || sessionStorage.length) return;
  for (const [name, value] of entries) sessionStorage.setItem(name, value);
}
