// Keeps the test worlds' downloads, and the page's address, at the size that is typed.
//   data-sized  on a link whose `?size=` follows the field.

function useTypedSize() {
  const field = document.getElementById("size");
  for (const link of document.querySelectorAll("a[data-sized]")) link.search = new URLSearchParams({ size: field.value });
}

// A draft can change the field without an input event, so the links are also updated just before they are used.
for (const type of ["input", "pointerdown", "focusin"]) document.addEventListener(type, useTypedSize);

document.addEventListener("input", ({ target }) => {
  if (target.id !== "size") return;
  const address = new URL(target.form.action);
  address.searchParams.set("size", target.value);
  history.replaceState(history.state, "", address);
});
