// Small comforts. Every page works without them.

// Charts are drawn on the server, which needs to know when the screen is narrow.
const narrow = matchMedia("(max-width: 34rem)");
const rememberWidth = () => {
  document.cookie = `narrow=${narrow.matches ? 1 : 0}; path=/; samesite=lax`;
};
narrow.addEventListener("change", rememberWidth);
rememberWidth();

// Each mark of a chart carries its values as a label; show them beside the pointer.
const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
document.body.append(tip);
for (const type of ["pointermove", "pointerdown"]) {
  document.addEventListener(type, (event) => {
    const mark = event.target.closest?.('.drawing [role="graphics-symbol"][aria-label]');
    tip.hidden = !mark;
    if (!mark) return;
    tip.textContent = mark.getAttribute("aria-label").replaceAll("; ", "\n");
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
  });
}

const closeMenus = (except) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
};
document.addEventListener("click", (event) => {
  closeMenus(event.target);
  if (event.target.closest("[data-print]")) printWholeTables();
});

async function printWholeTables() {
  for (const link of document.querySelectorAll("[data-expands]")) await htmx.ajax("GET", link.href, { source: link });
  print();
}

document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

// On a table's last page, the Next that had the keyboard's focus is gone.
document.addEventListener("htmx:afterSettle", (event) => {
  if (document.activeElement === document.body) event.target.querySelector(".pager .button")?.focus({ preventScroll: true });
});

// Letters typed while a table was on its way would otherwise never be searched for.
document.addEventListener("htmx:afterSettle", (event) => {
  const form = event.target.querySelector("form[data-searched]");
  if (form && form.elements.search.value !== form.dataset.searched) form.requestSubmit();
});

// Back from a student's page returns to the table as it was searched, sorted and paged.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const query = new URL(detail.xhr.responseURL || location).searchParams;
  if (detail.successful && query.has("table")) history.replaceState(null, "", `?${query}`);
});

// A column's new role, or a file that was chosen but not sent, must not be passed over by Run.
document.addEventListener("input", (event) => {
  event.target.closest("[data-before-run]")?.querySelector("button").classList.add("primary");
});
document.querySelector("#run")?.addEventListener("submit", (event) => {
  const unsent = document.querySelector("[data-before-run] button.primary");
  if (!unsent) return;
  event.preventDefault();
  unsent.closest("details")?.setAttribute("open", "");
  unsent.setCustomValidity("You changed something here. Press this first.");
  unsent.reportValidity();
  unsent.addEventListener("click", () => unsent.setCustomValidity(""), { once: true });
});

// The back button must not bring back a progress bar or a check page that has moved on.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("[data-changes]")) location.reload();
});
