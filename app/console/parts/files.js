// Files that the user chooses or drops.

/** Gives `onFiles` copies, which stay readable when the originals change. The same file can be chosen again. */
export function takeFiles(input, dropArea, onFiles) {
  const take = async (chosen) => {
    const copies = Promise.all([...chosen].map(async (file) => new File([await file.arrayBuffer()], file.name)));
    input.value = "";
    if ((await copies).length) await onFiles(await copies);
  };
  const withFiles = (work) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    work(event.dataTransfer.files);
  };
  input.onchange = () => take(input.files);
  dropArea.ondragover = withFiles(() => {});
  dropArea.ondrop = withFiles(take);
}
