for (const button of document.querySelectorAll(".copyable button")) {
  const code = button.parentNode.querySelector("code");
  button.hidden = false;
  button.addEventListener("click", async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(code.textContent);
    } catch {
      // A page that comes over plain HTTP has no navigator.clipboard.
      getSelection().selectAllChildren(code);
      copied = document.execCommand("copy");
    }
    button.textContent = copied ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

const filter = document.getElementById("filter");
const rows = [...document.querySelectorAll("#packages li")];
const texts = rows.map((row) => row.textContent.toLowerCase());

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  let shown = 0;
  rows.forEach((row, number) => {
    const matches = words.every((word) => texts[number].includes(word));
    if (row.hidden === matches) row.hidden = !matches;
    shown += matches;
  });
  document.getElementById("count").textContent = `${shown} of ${rows.length}`;
}

filter.parentNode.hidden = false;
filter.addEventListener("input", applyFilter);
applyFilter();
