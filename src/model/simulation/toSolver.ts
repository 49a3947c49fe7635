export { CENTIMETRE } from '../../formats/nsfsim/toSpec';
