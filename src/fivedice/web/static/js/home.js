// The home page: times in the reader's own zone.

const today = new Date();

for (const time of document.querySelectorAll("time")) {
  const when = new Date(time.dateTime);
  const year = when.getFullYear() === today.getFullYear() ? undefined : "numeric";
  time.textContent =
    when.toDateString() === today.toDateString()
      ? when.toLocaleTimeString([], { timeStyle: "short" })
      : when.toLocaleDateString([], { day: "numeric", month: "short", year });
}

// The Back button may bring this page out of the browser's memory, with old scores on it.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
