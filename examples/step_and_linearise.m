% Steps DIII-D under voltage control, then fetches its linear model. Needs MATLAB R2016b or later.
url = 'http://127.0.0.1:8080';
simulations = [url '/workspaces/YOUR_WORKSPACE_ID/simulations'];
key = getenv('SEPARATRIX_KEY');
assert(~isempty(key), 'Set your API key first: setenv(''SEPARATRIX_KEY'', ''spx_...'')');
common = {'HeaderFields', {'X-Api-Key', key}, 'Timeout', 60};
reading = weboptions(common{:});
posting = weboptions(common{:}, 'MediaType', 'application/json');
deleting = weboptions(common{:}, 'RequestMethod', 'delete');

suites = webread([url '/dicts/simulation_suites/'], reading);
isWanted = @(s) strcmp(s.digital_twin.key, 'd3d2024') && strcmp(s.preset.key, 'voltage-control');
suite = suites(arrayfun(isWanted, suites));
preset = webread([url '/dicts/simulation_suites/default_input/'], ...
    'digital_twin_id', suite.digital_twin.id, 'simulation_type_id', suite.simulation_type.id, ...
    'simulator_id', suite.simulator.id, 'preset_id', suite.preset.id, reading);

% The preset's steps differ in their fields, so they arrive as a cell array.
listed = preset.default_input.steps;
parameters = rmfield(preset.default_input, 'steps');
simulation = webwrite([simulations '/init/'], struct('digital_twin', 'd3d2024', 'input', parameters), posting);
stepper = [simulations '/step/' simulation.id '/'];
closer = [simulations '/abort/' simulation.id '/'];

try
    for step = 0:50
        if step == 0
            body = listed{1};  % It also switches on the heating, which then holds.
        else
            body = struct('step', step, 'signals', listed{2}.signals);  % volts, one for each coil
        end
        reply = webwrite(stepper, body, posting);
        if ~reply.output.ok
            error('Step %d failed: %s', step, reply.output.reason);
        end
    end
    model = webread([stepper 'linear/'], reading);
catch failure
    % A workspace may have only so many simulations open.
    webread(closer, deleting);
    rethrow(failure);
end
webread(closer, deleting);

% With the Control System Toolbox: plant = ss(model.A, model.B, model.C, model.D)
fprintf('Ip = %.0f kA\n', reply.output.out_params.ip / 1e3);
fprintf('Vertical growth rate: %.0f /s\n', max(real(eig(model.A))));
