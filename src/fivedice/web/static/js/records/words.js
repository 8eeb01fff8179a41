// Days and counts, in the reader's own way of writing them.

/** @param {string} day an ISO date, or a moment */
export const dayInWords = (day) =>
  // A bare date would be taken as UTC, and so be the day before in America.
  new Date(day.includes("T") ? day : `${day}T12:00`).toLocaleDateString([], {
    dateStyle: "medium",
  });

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
