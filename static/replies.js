// What the server said when it refused. A proxy's error page says nothing that a visitor can use.
export function reasonGiven(response, body) {
  return response.headers.get("Content-Type")?.includes("json") ? JSON.parse(body).error : null;
}

// Resolves to the text of the answer, or rejects with an Error to show. `lost` is for no answer.
export async function ask(address, options, lost = document.getElementById("notice").dataset.lost) {
  let reason;
  try {
    const response = await fetch(address, { ...options, headers: { "HX-Request": "true" } });
    const body = await response.text();
    if (response.ok) return body;
    reason = reasonGiven(response, body);
  } catch {
    // The connection failed, which `lost` says.
  }
  throw new Error(reason ?? lost);
}
