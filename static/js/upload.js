// Sends the chosen recordings one at a time, so that each has its own progress and its own outcome.
const form = document.getElementById("upload");
const list = document.getElementById("uploads");
const sidecarEndings = form.dataset.sidecars.split(" ");
let queue = Promise.resolve();
let unfinished = 0;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  for (const files of withTheirSidecars([...form.elements.files.files])) {
    const body = new FormData(form);
    body.delete("files");
    files.forEach((file) => body.append("files", file));
    const row = addRow(files[0].name);
    unfinished += 1;
    queue = queue.then(() => send(body, row)).then((outcomes) => {
      unfinished -= 1;
      outcomes.forEach((outcome, index) => show(outcome, index ? addRow(outcome.name) : row));
    });
  }
  form.elements.files.value = "";
  list.scrollIntoView({ block: "nearest" });
});

addEventListener("beforeunload", (event) => unfinished && event.preventDefault());

// A sidecar goes with the recordings whose name fits it best, as it does on the server.
function withTheirSidecars(files) {
  const sidecars = files.filter((file) => sidecarEndings.some((end) => file.name.toLowerCase().endsWith(end)));
  const recordings = files.filter((file) => !sidecars.includes(file));
  const stem = (file) => file.name.replace(/\.[^.]*$/, "");
  const stems = recordings.map(stem).sort((a, b) => b.length - a.length);
  const owner = (file) => stems.find((each) => stems.length === 1 || file.name.startsWith(`${each}.`));
  const groups = recordings.map((recording) => [recording, ...sidecars.filter((file) => owner(file) === stem(recording))]);
  return [...groups, ...sidecars.filter((file) => owner(file) === undefined).map((file) => [file])];
}

function addRow(name) {
  const row = document.getElementById("upload-row").content.firstElementChild.cloneNode(true);
  row.querySelector("a").textContent = name;
  row.querySelector("progress").setAttribute("aria-label", `Uploading ${name}`);
  return list.appendChild(row);
}

// XMLHttpRequest, because fetch does not report an upload's progress.
function send(body, row) {
  const [status, bar] = [row.querySelector("span"), row.querySelector("progress")];
  return new Promise((resolve) => {
    const fail = (message) => resolve([{ message }]);
    if (body.get("files").size > Number(form.dataset.maxBytes)) {
      return fail(`The file is larger than ${form.dataset.maxBytes / 2 ** 30} GiB. Use import_media or a watched folder.`);
    }
    const request = new XMLHttpRequest();
    request.open("POST", location.pathname);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
    request.upload.onload = () => {
      status.textContent = "Checking the file";
      bar.removeAttribute("value");
    };
    request.onerror = () => fail("The connection broke off, or the server has no room. Try again.");
    request.onload = () => (request.response?.outcomes ? resolve(request.response.outcomes) : fail(refusal(request.status)));
    status.textContent = "Uploading";
    request.send(body);
  });
}

function refusal(status) {
  if (status === 413) return "The server or its proxy does not accept a file of this size.";
  if (status === 200 || status === 403) return "You are no longer signed in. Sign in, and try again.";
  return `The server failed with error ${status}. Its status page may say why.`;
}

function show({ message, url }, row) {
  row.querySelector("progress").remove();
  row.querySelector("span").textContent = message;
  if (url) row.querySelector("a").href = url;
  else row.classList.add("failed");
}
