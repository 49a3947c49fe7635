export const UPLOAD_FORMATS = 'HDF5, NeXus, netCDF or MATLAB v7.3';

/** The content decides how a file is read. TRANSP calls its netCDF files .CDF. */
export const UPLOAD_EXTENSIONS = ['.h5', '.hdf5', '.nxs', '.nc', '.nc4', '.cdf', '.mat'];

const shown = UPLOAD_EXTENSIONS.map((extension) => extension.toUpperCase());

export const UNSUPPORTED_FILE_TYPE = {
  title: 'Unsupported file type',
  description: `Only ${shown.slice(0, -1).join(', ')} or ${shown.at(-1)} files are accepted`,
};

export function hasUploadExtension(name: string): boolean {
  return UPLOAD_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}
