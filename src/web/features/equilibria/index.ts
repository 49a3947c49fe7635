// What any page that takes files needs for a G-EQDSK file.
export { geqdskAmong, inShotWorker, startShotWorker, withShotWorker, type ShotJob } from './worker';
