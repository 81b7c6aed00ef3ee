// Reads and writes nested objects by dotted path, which is how the API names fields.

export function valueAt(object, path) {
  return path.split('.').reduce((holder, step) => holder?.[step], object);
}

export function setAt(object, path, value) {
  const steps = path.split('.');
  const last = steps.pop();
  steps.reduce((holder, step) => (holder[step] ??= {}), object)[last] = value;
}

/** The `[path, value]` pairs of all that is not null. An array or an empty object is one value. */
export function leaves(object, prefix = '') {
  return Object.entries(object ?? {}).flatMap(([name, value]) => {
    if ((value ?? null) === null) {
      return [];
    }
    const isNested = value.constructor === Object && Object.keys(value).length > 0;
    return isNested ? leaves(value, `${prefix}${name}.`) : [[prefix + name, value]];
  });
}

/** `workload.ops[2].slot` is within `workload.ops`, and so is that path itself. */
export function isWithin(path, parent) {
  return path.startsWith(parent) && /^($|[.[])/.test(path.slice(parent.length));
}
