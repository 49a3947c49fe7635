/** netCDF-4 and MATLAB v7.3 files are HDF5 inside; their content decides. */
export const UPLOAD_EXTENSIONS = ['.h5', '.hdf5', '.nc', '.mat'];

export const UNSUPPORTED_FILE_TYPE = {
  title: 'Unsupported file type',
  description: 'Only .H5 or .HDF5 files are accepted',
};

export function hasUploadExtension(name: string): boolean {
  return UPLOAD_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}
