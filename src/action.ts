throw new Error("the Action is not built yet");
