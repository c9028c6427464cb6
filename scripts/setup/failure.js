/**
 * A set-up step has already printed its details, so a stack trace would only bury them.
 * @param {Error} error
 * @returns {never}
 */
export function exitWithMessage(error) {
  console.error(`Shoptalk could not be set up. ${error.message}`);
  process.exit(1);
}
