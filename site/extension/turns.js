// Lets one tab at a time read a file and then write it.
//
// Web Locks would do, but need HTTPS. A database transaction also makes other tabs wait, and the
// browser ends it if its tab is closed or crashes.

const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("aoclib turns");
  request.onupgradeneeded = () => request.result.createObjectStore("turns");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export async function inTurn(work) {
  const transaction = (await database).transaction("turns", "readwrite");
  let isWorking = true;
  await new Promise((begin, fail) => {
    // A transaction lasts only as long as it has a request to answer.
    function keepBusy() {
      transaction.objectStore("turns").count().onsuccess = () => {
        begin();
        if (isWorking) keepBusy();
      };
    }
    transaction.onabort = () => fail(transaction.error);
    keepBusy();
  });
  try {
    return await work();
  } finally {
    isWorking = false;
  }
}
