// Files that belong together are sent as one zip, which the service reads as a folder.

const DATA = /(\.(ya?ml|jsonl?|[ct]sv|conll|iob|bio|txt|md)|seq\.(in|out)|label)$/i;
const HIDDEN = /\/\./;
const MOST_ENTRIES = 20_000; // As the service has it.
const CRC = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

/** Nothing is compressed. A file of another kind, such as a model, goes empty, so that the report can name it. */
export async function zipOf(name, files) {
  const shown = files.filter((file) => !HIDDEN.test(file.webkitRelativePath));
  if (shown.length > MOST_ENTRIES) throw new Error(`${name} has too many files. Choose the folder of its data.`);
  const [contents, directory] = [[], []];
  let offset = 0;
  for (const file of shown) {
    const path = new TextEncoder().encode(file.webkitRelativePath || file.name);
    const data = new Uint8Array(DATA.test(file.name) ? await file.arrayBuffer() : 0);
    const crc = ~data.reduce((sum, byte) => CRC[(sum ^ byte) & 255] ^ (sum >>> 8), -1);
    const header = [20, 0x800, 0, 0, 0x21, ...halves(crc), ...halves(data.length), ...halves(data.length), path.length, 0];
    contents.push(words(0x4b50, 0x0403, ...header), path, data);
    directory.push(words(0x4b50, 0x0201, 20, ...header, 0, 0, 0, 0, 0, ...halves(offset)), path);
    offset += 30 + path.length + data.length;
  }
  const size = new Blob(directory).size;
  const end = words(0x4b50, 0x0605, 0, 0, shown.length, shown.length, ...halves(size), ...halves(offset), 0);
  return new File([...contents, ...directory, end], name);
}

const halves = (number) => [number & 0xffff, number >>> 16];
const words = (...numbers) => Uint8Array.from(numbers.flatMap((number) => [number & 255, number >>> 8]));
