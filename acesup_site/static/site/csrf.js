// Signing in replaces the CSRF secret, so the token in a page of another tab goes out of date.

/** The current token, from its cookie. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
}

// This event comes whenever a form's fields are gathered, to be submitted or fetched.
// Django reads the last token. The page's own stays, since it tells a repeated form from a new one.
addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has("csrfmiddlewaretoken") && csrfToken())
    formData.append("csrfmiddlewaretoken", csrfToken());
});
