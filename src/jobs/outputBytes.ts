// Workers reach the HDF5 code through jobs.
export { outputBytes } from '../hdf5/output/toBytes';
