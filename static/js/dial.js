// Opens the table's socket while the other scripts are still on their way. link.js takes it over.
window.dialled ??= new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}socket`);
