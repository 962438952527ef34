"""A user's whole job with pandas and scikit-learn: peer.py FILE NETWORK [--scale standard]"""

import sys

import pandas as pd
from sklearn.linear_model import SGDClassifier

# It has no MADALINE, so that is raced against one unit.
LOSSES = {"perceptron": "perceptron", "sigmoid": "log_loss"}

path, network, *scale = sys.argv[1:]
table = pd.read_csv(path)
x = table.iloc[:, :-1]
d = table.iloc[:, -1]
if scale:
    x = (x - x.mean()) / x.std(ddof=0)
model = SGDClassifier(
    loss=LOSSES.get(network, "squared_error"),
    penalty=None,
    learning_rate="constant",
    eta0=0.5 / (x * x).sum(axis=1).max(),
    max_iter=100,
    tol=None,
    shuffle=False,
).fit(x, d)
print("Final weights:", model.intercept_, model.coef_, "Share right:", model.score(x, d))
