// Signing in replaces the CSRF secret, so the token in a page of another tab goes out of date.

/** The current token. If another app on the host has such a cookie too, Django reads the last. */
export function csrfToken() {
  return [...document.cookie.matchAll(/(?:^|; )csrftoken=(\w+)/g)].pop()?.[1] ?? "";
}

// This event comes whenever a form's fields are gathered, to be submitted or fetched.
// Django reads the last token. The page's own stays, since it tells a repeated form from a new one.
addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has("csrfmiddlewaretoken") && csrfToken())
    formData.append("csrfmiddlewaretoken", csrfToken());
});
