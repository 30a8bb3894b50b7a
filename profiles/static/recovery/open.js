// A reset link's secret is in its fragment, so it reaches the server in a body and not in a URL.
const form = document.forms[0];
form.link.value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
form.submit();
