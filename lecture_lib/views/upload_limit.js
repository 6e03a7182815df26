// FileUpload sends a file of any size, and the server hangs up on a message over 10 MiB.
// So this listens on its input first, and reports only the size of a file that is too large.
async function render({ model }) {
  const upload = await model.widget_manager.get_model(model.get("upload"));
  for (const { fileInput } of await Promise.all(Object.values(upload.views))) {
    const check = (event) => {
      const [file] = fileInput.files;
      if (file?.size > model.get("most_bytes")) {
        event.stopImmediatePropagation();
        model.send({ name: file.name, size: file.size });
      }
    };
    fileInput.addEventListener("change", check, { capture: true });
  }
}

export default { render };
