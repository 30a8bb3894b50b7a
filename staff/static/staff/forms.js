// Ignores the second half of a double click. The server handles a repeated form only once, but it
// cannot recognise one whose first copy changed the session, as signing in or a new password does.

const DOUBLE_CLICK_MS = 1000;

for (const form of document.querySelectorAll("form[method=post]")) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}
