// Talking to the server. Every request carries the token from the page's own address.

const token = new URLSearchParams(location.search).get("token") ?? "";

const FAULTS = {
  403: "oracle has been started again, at a new address. Open the one that it printed: nothing is lost.",
  413: "That is too large to send.",
};

export const address = (path, query = {}) =>
  `/api/${path}?${new URLSearchParams({ ...query, token })}`;

export const pageAddress = (session) =>
  `/?${new URLSearchParams(session ? { token, session } : { token })}`;

export const sessionPath = (name, what) => `session/${encodeURIComponent(name)}/${what}`;

async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("oracle is not answering. If it was stopped, start it again: nothing is lost.");
  });
  if (response.ok) return response.json();
  const body = await response.json().catch(() => ({}));
  throw new Error(FAULTS[response.status] ?? body.error ?? response.statusText);
}

export const get = (path, query) => request(address(path, query));

export const post = (path, body = {}) =>
  request(address(path), { method: "POST", body: JSON.stringify(body) });

/** Another game's stat blocks become foes for `rules`. */
export async function upload(file, rules) {
  const isOthers = /\.(json|png|charx|ya?ml|l?db)$/i.test(file.name);
  const most = isOthers ? 50_000_000 : 5_000_000;
  if (file.size > most)
    throw new Error(`It is larger than the limit of ${most.toLocaleString("en")} bytes.`);
  const to = address(isOthers ? "upload_large" : "upload", {
    name: file.name,
    ...(rules && { rules }),
  });
  return request(to, { method: "POST", body: file });
}
