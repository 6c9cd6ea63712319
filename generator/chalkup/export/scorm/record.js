// Which tasks are done, in the 4,096 characters of cmi.suspend_data. course.py makes the tasks.
//
// Tasks whose positions agree but for the last `shift` bits form a group. A record is the shift,
// then for each group that was begun: the sum of its fingerprints and, unless all of it is done,
// a bit for each task. So a rebuilt package can credit only a group that is just as it was.
// Groups are as small as will fit, so each of the first 450 tasks to be done is on its own.
window.scormRecord = (() => {
  const [ROOM, BITS, SUM_LENGTH] = [4096, 48, 8];
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

  const digitsOf = (length, digitAt) =>
    Array.from({ length }, (_, at) => DIGITS[digitAt(at)]).join("");
  const spelt = (sum) => digitsOf(SUM_LENGTH, (at) => Math.floor(sum / 64 ** at) % 64);
  const sumOf = (group) => spelt(group.reduce((sum, t) => (sum + t.prints[0]) % 2 ** BITS, 0));

  function groupsOf(tasks, shift) {
    const groups = new Map();
    for (const task of tasks) {
      const key = Math.floor(task.position / 2 ** shift);
      if (!groups.get(key)?.push(task)) groups.set(key, [task]);
    }
    return [...groups.values()];
  }

  const inOrder = (tasks) => [...tasks].sort((a, b) => a.prints[0] - b.prints[0]);

  function entryOf(group, done) {
    const flags = group.map((task) => done.has(task.name));
    if (!flags.includes(true)) return "";
    const six = (at) => flags.slice(6 * at, 6 * at + 6).reduce((n, on, bit) => n | (on << bit), 0);
    const length = flags.includes(false) ? Math.ceil(flags.length / 6) : 0;
    return `${sumOf(group)}${digitsOf(length, six)}.`;
  }

  function write(tasks, done) {
    const ordered = inOrder(tasks);
    const recordAt = (shift) =>
      `v1:${shift}.${groupsOf(ordered, shift)
        .map((group) => entryOf(group, done))
        .join("")}`;
    // One group of everything always fits. Halving finds a small shift that does.
    let [tooFine, fits] = [-1, BITS];
    for (let shift = 0; fits - tooFine > 1; shift = (tooFine + fits) >> 1) {
      if (recordAt(shift).length <= ROOM) fits = shift;
      else tooFine = shift;
    }
    return recordAt(fits);
  }

  function read(tasks, record) {
    const [start, ...entries] = record.split(".");
    const shift = /^v1:(\d+)$/.exec(start)?.[1];
    if (!shift) return new Set();
    const groups = new Map([
      ...tasks.flatMap((task) => task.prints.map((print) => [spelt(print), [task]])),
      ...groupsOf(inOrder(tasks), shift).map((group) => [sumOf(group), group]),
    ]);
    // An entry that lacks its closing dot was cut short, and might pass for a finished group.
    const done = entries.slice(0, -1).flatMap((entry) => {
      const flags = [...entry.slice(SUM_LENGTH)].map((digit) => DIGITS.indexOf(digit));
      const isDone = (_, at) => !flags.length || (flags[Math.floor(at / 6)] >> (at % 6)) & 1;
      return groups.get(entry.slice(0, SUM_LENGTH))?.filter(isDone) ?? [];
    });
    return new Set(done.map((task) => task.name));
  }

  return { read, write };
})();
