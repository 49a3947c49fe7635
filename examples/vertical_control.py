"""Holds DIII-D's vertically unstable plasma through coil voltages, from the magnetic sensors alone.

The built-in feedback is off. With --open-loop so is this controller, and the plasma is lost.
Needs numpy and requests.
"""
import os
import sys

import numpy as np
import requests

URL = "http://127.0.0.1:8080"
SIMULATIONS = "/workspaces/YOUR_WORKSPACE_ID/simulations"
STEPS = 2000
TIME_STEP = 1e-4  # s
PROPORTIONAL = 2e4  # V/m
DERIVATIVE = 80  # V·s/m
MAX_VOLTAGE = 600  # V

session = requests.Session()
session.headers["X-Api-Key"] = os.environ["SEPARATRIX_KEY"]


def call(method: str, path: str, **options) -> dict:
    response = session.request(method, URL + path, timeout=60, **options)
    if not response.ok:
        raise RuntimeError(f"{response.status_code}: {response.text}")
    return response.json()


def height_weights(model: dict) -> np.ndarray:
    """The combination of loops and probes that follows the axis's height, whatever the coils do."""
    names = model["output_names"]
    a, b, c = (np.array(model[key]) for key in "ABC")
    is_sensor = [name.startswith(("loops.", "probes.")) for name in names]
    # How the outputs answer each coil, from slowly to fast [1/s].
    answers = np.hstack([c @ np.linalg.solve(rate * np.eye(len(a)) - a, b) for rate in (5, 30, 300, 3000)])
    answers /= np.linalg.norm(answers[is_sensor], axis=0)
    return np.linalg.lstsq(answers[is_sensor].T, answers[names.index("zmaxis")], rcond=1e-3)[0]


suite = next(s for s in call("GET", "/dicts/simulation_suites/") if s["preset"]["key"] == "voltage-control")
ids = {f"{part}_id": suite[part]["id"] for part in ("digital_twin", "simulation_type", "simulator", "preset")}
parameters = call("GET", "/dicts/simulation_suites/default_input/", params=ids)["default_input"]

# The preset's voltages keep the current and the shape. Its step 0 sets the coils' first currents.
listed = [step for step in parameters["steps"] if step.get("signals")]
times = [step["step"] * parameters["time_step"] for step in listed]
programme = np.array([step["signals"] for step in listed]).T
parameters.update(vertical_stability_mode=1, time_step=TIME_STEP, steps_num=STEPS + 1, steps=listed[:1])

run = call("POST", f"{SIMULATIONS}/init/", json={"digital_twin": "d3d2024", "input": parameters})
stepper = f"{SIMULATIONS}/step/{run['id']}/"
# More current above the plasma and less below it pulls the plasma up.
upwards = np.array([{"F7A": 1, "F7B": -1}.get(name, 0) for name in run["coil_names"]])

voltage = height = excursion = 0.0
for step in range(STEPS + 1):
    signals = np.array([np.interp(step * TIME_STEP, times, coil) for coil in programme]) + voltage * upwards
    output = call("POST", stepper, json={"step": step, "signals": signals.tolist()})["output"]
    if not output["ok"]:
        raise SystemExit(f"Lost at step {step}. {output['reason']}")
    now = output["out_params"]
    readings = np.array(now["loops"] + now["probes"])
    if step == 0:
        weights = height_weights(call("GET", stepper + "linear/"))
        first_readings, first_height = readings, now["zmaxis"]

    last, height = height, weights @ (readings - first_readings)
    if "--open-loop" not in sys.argv:
        demand = -PROPORTIONAL * height - DERIVATIVE * (height - last) / TIME_STEP
        voltage = np.clip(demand, -MAX_VOLTAGE, MAX_VOLTAGE)
    # The true height only scores the controller.
    excursion = max(excursion, abs(now["zmaxis"] - first_height))

print(f"Held for {STEPS} steps, within {excursion * 1e3:.1f} mm.")
