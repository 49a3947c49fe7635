import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np

import separatrix as sx

ROOT = Path(__file__).resolve().parents[2]
SHORT = {"twin": "d3d2024", "preset": "voltage-control", "set": {"steps_num": 12}}


def started(solver=sx, **more):
    run = solver.start(**{**SHORT, **more})
    run.step()
    return run


class Runs(unittest.TestCase):
    def test_a_run_is_the_command_lines_to_the_bit(self):
        flags = ["--twin", "d3d2024", "--preset", "voltage-control", "--set", "steps_num=12", "--json"]
        final = json.loads(subprocess.check_output(["node", ROOT / "bin/separatrix.js", "run", *flags]))["final"]
        results = sx.run(**SHORT, every=5)
        np.testing.assert_allclose(results.time, np.array([0, 5, 10, 11]) * 2e-4)
        self.assertEqual((results.status, results.ip.units, results.etemp.dims), ("done", "A", ("time", "rho")))
        for name, value in final.items():
            if value != []:
                np.testing.assert_array_equal(results.isel(time=-1)[name], np.array(value, dtype=float), name)

    def test_a_state_continues_to_the_bit_wherever_it_is_restored(self):
        run = started()
        run.step(ech3=[1, 0.2, 0.3, 2])
        state = run.save()
        wanted = run.finish()
        self.assertAlmostEqual(float(wanted.power_heating[-1]), 4e6, delta=1)
        other = started(set={"t_e_axis*": 1.2})
        other.restore(state)
        run.restore(state)
        with sx.Solver() as far:
            for copy in (run, other, sx.restore(state), far.restore(state.to_bytes())):
                self.assertTrue(copy.finish().equals(wanted))

    def test_a_batch_is_its_single_runs(self):
        with sx.Solver() as second:
            runs = [started(), started(second), started()]
            state = runs[0].save()
            signals = np.array(runs[0].input["steps"][1]["signals"]) + np.arange(3)[:, None]
            batch = sx.Batch(runs)
            self.assertTrue(batch.step(signals, ne_avg=[3.4, 3.5, 3.6]).all())
            batch.step(where=[False, True, False])
            self.assertEqual([run.steps for run in runs], [2, 3, 2])
            alone = sx.restore(state)
            alone.step(signals[2], changes={"imposed": {"averageDensity": 3.6 * 1e19}})
            np.testing.assert_array_equal(batch["loops"][2], alone["loops"])
            self.assertNotEqual(*batch["ip"][[0, 2]])

    def test_a_lost_plasma_is_a_result(self):
        results = sx.run("d3d2024", preset="heating-pulse", set={"ip*": 0.5})
        self.assertEqual((results.status, results.sizes["time"]), ("failed", results.steps))
        self.assertIn("At step", results.reason)

    def test_errors_name_their_field_and_change_nothing(self):
        run = started()
        slips = {
            "signals": lambda: run.step([1, 2]),
            "signals[0]": lambda: run.step([np.nan] * 20),
            "ech": lambda: run.step(ech=1),
            "sources.ech1.power": lambda: run.step(changes={"sources": {"ech1": {"power": -1}}}),
            "time_step": lambda: sx.run("d3d2024", set={"time_step": np.inf}),
            "b_torr": lambda: sx.scan("d3d2024", vary={"b_torr": [1, 2]}),
        }
        for field, slip in slips.items():
            with self.assertRaises(sx.InputError) as caught:
                slip()
            self.assertEqual(caught.exception.field, field)
        self.assertEqual(run.steps, 1)
        self.assertRaisesRegex(KeyError, "betan", lambda: run["beta_n"])

    def test_the_linear_model_and_the_flux_map_agree_with_the_results(self):
        run = started()
        self.assertAlmostEqual(np.linalg.eigvals(run.linearise().A).real.max() / run["gamma"], 1, delta=0.25)
        near_axis = run.equilibrium().psi.sel(r=run["rmaxis"], z=run["zmaxis"], method="nearest")
        self.assertLess(abs(near_axis - run["pmag"]), 0.01 * abs(run["pmag"] - run["psisep"]))

    def test_a_scan_has_its_keys_as_dimensions(self):
        heard = []
        found = sx.scan(**SHORT, vary={"ip": np.array([0, 1e6]), "ech1": "1~0.2"}, samples=2, progress=heard.append)
        self.assertEqual((found.betan.dims, found.cause.values[:, 0].tolist(), heard[-1]), (("ip", "sample"), ["refused", ""], 1))
        point = found.sel(ip=1e6).isel(sample=1)
        alone = sx.run(**{**SHORT, "set": {"steps_num": 12, "ip": 1e6, "ech1": float(point.ech1)}})
        self.assertEqual([point.final_ip, point.betan], [alone.ip[-1], alone.betan[-1]])
        np.testing.assert_allclose(point.trace_q95, alone.q95, 1e-5)

    def test_a_design_meets_its_scenario(self):
        shapes = {"round": {"r0": 1.617, "a": 0.6, "kappa": 1.2}}
        keyframes = [{"time": 0, "ip": 4e5, "shape": "round", "ne_avg": 1.5}, {"time": 0.2, "ip": 5e5}]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "scenario.json"
            path.write_text(json.dumps({"twin": "d3d2024", "time_step": 0.005, "shapes": shapes, "keyframes": keyframes}), "utf-8-sig")
            made = sx.design(path, set={"ip": 4.5e5})
        self.assertEqual(made.status, "done")
        self.assertAlmostEqual(float(sx.run("d3d2024", input=made.input).ip[-1]) / 4.5e5, 1, delta=0.02)

    def test_a_reconstruction_finds_the_measured_current(self):
        path = ROOT / "src/twins/shots/d3d-186610.json"
        shot = sx.reconstruct(path, "d3d2024", errors=False)
        np.testing.assert_allclose(shot.ip, [each["ip"][0] for each in json.loads(path.read_text())], 0.02)
        self.assertEqual(shot.boundary.dims, ("time", "outline_point", "rz"))


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


class Processes(unittest.TestCase):
    def test_a_dead_child_is_an_exception(self):
        with sx.Solver() as solver:
            run = started(solver)
            run._child.process.kill()
            self.assertRaisesRegex(sx.SolverError, "ended", run.step)
            self.assertRaises(sx.SolverError, run.save)
            self.assertEqual(started(solver).steps, 1)

    def test_a_reply_larger_than_the_pipe_arrives_after_a_scan(self):
        with sx.Solver() as solver:
            solver.scan(**SHORT, vary={"ech1": [1]})
            text = "x" * 20_000_000
            self.assertTrue(solver._child("jobs").call("readJson", {"bytes": json.dumps(text).encode(), "name": ""}) == text)

    def test_a_dead_parent_leaves_no_child(self):
        program = """
import os, time, separatrix as sx
solver = sx.Solver()
def tell(share):
    if os.fork() == 0:
        time.sleep(100)
        os._exit(0)
    print(*[child.process.pid for child in solver._children.values()], flush=True)
    time.sleep(100)
solver.scan("isttok2024", set={"steps_num": 5}, vary={"t_e_axis*": "0.9:1.1:50000"}, workers=1, progress=tell)
"""
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, start_new_session=True) as parent:
            try:
                children = parent.stdout.readline().split()
                self.assertEqual([is_running(int(pid)) for pid in children], [True, True])
                parent.kill()
                deadline = time.monotonic() + 30
                while any(is_running(int(pid)) for pid in children):
                    self.assertLess(time.monotonic(), deadline)
                    time.sleep(0.05)
            finally:
                os.killpg(parent.pid, signal.SIGKILL)

    def test_ctrl_c_leaves_the_runs_alive(self):
        run = started(set={"steps_num": 30000})
        state = run.save()
        run.step()
        wanted = run["ip"]
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler))
        for work in (run.finish, lambda: sx.scan("d3d2024", vary={"ip*": "0.99:1.01:1000"}, workers=1)):
            signal.setitimer(signal.ITIMER_REAL, 0.15)
            self.assertRaises(KeyboardInterrupt, work)
            run.restore(state)
            run.step()
            self.assertEqual(run["ip"], wanted)
