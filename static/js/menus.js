// Menus are <details>, which work without this. It only closes them as people expect.

const openMenus = () => document.querySelectorAll("details.menu[open]");

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    for (const menu of openMenus()) menu.open = menu.contains(target);
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
