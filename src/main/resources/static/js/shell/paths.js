// Reads and writes nested objects by dotted path, which is how the API names fields.

export function valueAt(object, path) {
  return path.split('.').reduce((holder, step) => holder?.[step], object);
}

export function setAt(object, path, value) {
  const steps = path.split('.');
  const last = steps.pop();
  steps.reduce((holder, step) => (holder[step] ??= {}), object)[last] = value;
}
