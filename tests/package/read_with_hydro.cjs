// Prints the subtasks that Hydro's own code reads from the testdata folder that is given, as JSON.
require("@hydrooj/utils/lib/register");
const fs = require("node:fs");
const path = require("node:path");
const { load } = require("js-yaml");
const { default: readYamlCases } = require("@hydrooj/utils/lib/cases");
const { normalizeSubtasks } = require("@hydrooj/utils/lib/common");

/** @type {(name: string) => string} */
const read = (name) => fs.readFileSync(path.join(process.argv[2], name), "utf8");

readYamlCases(load(read("config.yaml"))).then((config) => {
  // Each file's name is replaced by its text.
  console.log(JSON.stringify(normalizeSubtasks(config.subtasks, read, config.time, config.memory)));
});
