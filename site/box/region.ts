/** The lines between `# region TITLE` and `# endregion`. Its group is what a fold hides. */
export const REGION = /^# region\b.*(\n(?:(?!# region\b).*\n)*?# endregion\b.*)/gm;
