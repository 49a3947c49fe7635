"""It needs SEPARATRIX_URL, SEPARATRIX_KEY and SEPARATRIX_WORKSPACE, which tests/server/python.test.ts sets."""
import unittest

import numpy as np

import separatrix as sx

SHORT = {"twin": "d3d2024", "preset": "voltage-control", "set": {"steps_num": 8}}


class SameInterface(unittest.TestCase):
    def setUp(self):
        self.server = sx.Server()
        self.addCleanup(self.server.close)

    def test_one_program_gives_the_same_numbers_here_and_there(self):
        def program(solver):
            with solver.start(**SHORT) as run:
                run.step()
                run.step(np.array(run.input["steps"][1]["signals"]) + 5, ech2=[2, 0.2, 0.3, 2])
                state = run.save()
                run.step(ne_avg=5)
                run.restore(state.to_bytes())
                return run.finish(every=2), run.equilibrium(), run.linearise().A

        (here, *local), (there, *remote) = program(sx), program(self.server)
        self.assertTrue(here.equals(there))
        np.testing.assert_array_equal(local[0].psi, remote[0].psi)
        np.testing.assert_array_equal(local[1], remote[1])

    def test_a_scan_is_the_same_on_the_runners(self):
        options = {**SHORT, "vary": {"ech1": [0, 3], "t_e_axis*": "1~0.1"}, "samples": 2}
        self.assertTrue(self.server.scan(**options).equals(sx.scan(**options)))

    def test_errors(self):
        with self.server.start(**SHORT) as run, self.assertRaises(sx.InputError) as caught:
            run.step(ech1=[1, 2])
        self.assertEqual(caught.exception.field, "ech1")
        self.assertRaisesRegex(sx.InputError, "twin must be one of", self.server.run, "d3d")
        self.assertRaisesRegex(sx.SolverError, "401", sx.Server(key="wrong").twins)
