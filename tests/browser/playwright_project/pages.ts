export const parcels = (color: string, button = true) => `<!doctype html><html lang="en"><title>Parcels</title>
  <meta name="viewport" content="width=device-width">
  <main><h1>Your parcels</h1><p class="note" style="color: ${color}">Two arrive today</p>
  ${button ? '<button style="padding: 16px">Track them</button>' : ""}</main>`;
