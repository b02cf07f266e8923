// The files that Python saves under /kept: uploads, layouts and pattern tables. Each becomes a Blob,
// which IndexedDB keeps between visits, workers share, and Python reads only when it needs to.
const FOLDER = "/kept";
const TABLE = "files";
let mounts = 0;

export const keptFiles = new Map(); // The Blobs, by path.

// Shows Blobs to Python as files. WORKERFS is read-only, so each gets a link in a writable folder.
export function adopt({ FS }, files) {
  for (const [path, data] of files) {
    const mount = `/blobs/${mounts++}`;
    FS.mkdirTree(mount);
    FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: "file", data }] }, mount);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (FS.analyzePath(path, true).exists) FS.unlink(path);
    FS.symlink(`${mount}/file`, path);
    keptFiles.set(path, data);
  }
}

// The files that Python has written since they were last adopted.
export function newFiles({ FS }, path = FOLDER) {
  if (!FS.analyzePath(path, true).exists) return [];
  const { mode } = FS.lstat(path);
  if (FS.isFile(mode)) return [[path, new Blob([FS.readFile(path)])]];
  if (!FS.isDir(mode)) return [];
  const names = FS.readdir(path).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => newFiles({ FS }, `${path}/${name}`));
}

// Runs one transaction. Resolves to what `use` returned, once the transaction is complete.
function transact(site, mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`searchscope ${site}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(TABLE, mode);
      const used = use(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(used);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export async function savedFiles(site) {
  const reading = transact(site, "readonly", (table) => table.getAll());
  return (await reading.catch(() => null))?.result ?? [];
}

export function saveFiles(site, files) {
  return transact(site, "readwrite", (table) => files.forEach((file) => table.put(file, file[0])));
}
