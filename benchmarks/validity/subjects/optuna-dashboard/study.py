import optuna

for name in ("shelf-width", "loan-period"):
    optuna.create_study(study_name=name, storage="sqlite:///studies.db", load_if_exists=True)
