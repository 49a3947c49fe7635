% Steps DIII-D under voltage control, then fetches its linear model. Needs MATLAB R2016b or later.
url = 'http://127.0.0.1:8080';
simulations = [url '/workspaces/YOUR_WORKSPACE_ID/simulations'];
options = weboptions('HeaderFields', {'X-Api-Key', getenv('SEPARATRIX_KEY')}, ...
    'MediaType', 'application/json', 'Timeout', 60);

suites = webread([url '/dicts/simulation_suites/'], options);
suite = suites(find(arrayfun(@(s) strcmp(s.preset.key, 'voltage-control'), suites), 1));
preset = webread([url '/dicts/simulation_suites/default_input/'], ...
    'digital_twin_id', suite.digital_twin.id, 'simulation_type_id', suite.simulation_type.id, ...
    'simulator_id', suite.simulator.id, 'preset_id', suite.preset.id, options);

% The preset's steps differ in their fields, so they arrive as a cell array.
listed = preset.default_input.steps;
parameters = rmfield(preset.default_input, 'steps');
simulation = webwrite([simulations '/init/'], struct('digital_twin', 'd3d2024', 'input', parameters), options);
stepper = [simulations '/step/' simulation.id '/'];

for step = 0:50
    signals = listed{min(step, 1) + 1}.signals;  % volts, one for each coil
    reply = webwrite(stepper, struct('step', step, 'signals', signals), options);
    assert(reply.output.ok, 'The plasma was lost at step %d.', step);
end
fprintf('Ip = %.0f kA\n', reply.output.out_params.ip / 1e3);

% With the Control System Toolbox: plant = ss(model.A, model.B, model.C, model.D)
model = webread([stepper 'linear/'], options);
fprintf('Vertical growth rate: %.0f /s\n', max(real(eig(model.A))));

options.RequestMethod = 'delete';
webread([simulations '/abort/' simulation.id '/'], options);
