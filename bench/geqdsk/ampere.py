"""Reads a G-EQDSK file with freeqdsk and applies Ampère's law round its boundary, taking it as COCOS 1."""

import json
import sys

import numpy as np
from freeqdsk import geqdsk

MU0 = 4e-7 * np.pi

with open(sys.argv[1]) as file:
    g = geqdsk.read(file)

dr, dz = g["rdim"] / (g["nx"] - 1), g["zdim"] / (g["ny"] - 1)
psi_r, psi_z = np.gradient(g["psi"], dr, dz)

r, z = g["rbdry"], g["zbdry"]
r_mid, z_mid = (r[1:] + r[:-1]) / 2, (z[1:] + z[:-1]) / 2
x, y = (r_mid - g["rleft"]) / dr, (z_mid - g["zmid"] + g["zdim"] / 2) / dz
i, j = x.astype(int), y.astype(int)


def on_boundary(field):
    u, v = x - i, y - j
    below = (1 - u) * field[i, j] + u * field[i + 1, j]
    above = (1 - u) * field[i, j + 1] + u * field[i + 1, j + 1]
    return (1 - v) * below + v * above


# COCOS 1: B = grad(phi) x grad(psi). With R to the right and Z up, phi points into the page,
# so a positive current's field runs clockwise, against the boundary's direction.
b_r, b_z = on_boundary(psi_z) / r_mid, -on_boundary(psi_r) / r_mid
enclosed = -np.sum(b_r * np.diff(r) + b_z * np.diff(z)) / MU0
print(json.dumps({"ip": float(g["cpasma"]), "enclosed": float(enclosed)}))
