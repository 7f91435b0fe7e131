"""The neural planner, which plans a whole story from the pool. Only `training` needs torch."""
