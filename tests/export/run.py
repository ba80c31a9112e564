# Runs the file `script` in each folder given, and saves its `result` there as doubles, row by row.
import os
import runpy
import sys
import warnings

os.environ.update(MPLBACKEND="agg", OMP_NUM_THREADS="1")
import matplotlib.pyplot as plt
import numpy as np

warnings.simplefilter("error", RuntimeWarning)
# Drawing takes longer than fitting, so only the first and the last few plots are drawn.
drawn = sys.argv[1:2] + sys.argv[-4:]
for folder in sys.argv[1:]:
    os.chdir(folder)
    plt.show = lambda: folder in drawn and plt.savefig("plot.png")
    np.asarray(runpy.run_path("script")["result"], "<f8").tofile("result")
    plt.close()
