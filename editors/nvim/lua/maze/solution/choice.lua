--- Asking which solution to test, when the server cannot tell.
local M = {}

--- The answer to `maze/solution`.
---@class maze.Solution
---@field configUri string
---@field isSource boolean
---@field choice? maze.Choice
---@field consent? string
---@field consentFiles? string[]
---@field sourcesNearby? string[]

--- With no `source` and no `commandLine`, it is the solution in maze.toml.
---@class maze.Choice
---@field label string
---@field source? string A URI.
---@field saveSource? boolean
---@field commandLine? string

local TYPE_ONE = 'Type a command or a path…'

---@param earlier? string A command to start from.
---@param on_choice fun(choice: maze.Choice)
function M.type(earlier, on_choice)
  local prompt = 'Command that runs your solution, or its source: '
  vim.ui.input({ prompt = prompt, default = earlier, completion = 'file' }, function(line)
    if line and vim.trim(line) ~= '' then
      on_choice({ label = line, commandLine = line })
    end
  end)
end

---@param solution maze.Solution
---@param save_source boolean Whether a picked source becomes the solution in maze.toml.
---@param on_choice fun(choice: maze.Choice)
function M.ask(solution, save_source, on_choice)
  if not solution.sourcesNearby then
    M.type(nil, on_choice)
    return
  end
  ---@type maze.Choice[]
  local choices = vim.tbl_map(function(source)
    local label = vim.fn.fnamemodify(vim.uri_to_fname(source), ':~:.')
    return { label = label, source = source, saveSource = save_source }
  end, solution.sourcesNearby)
  table.insert(choices, { label = TYPE_ONE })
  vim.ui.select(choices, {
    prompt = 'Which file is your solution?',
    format_item = function(choice)
      return choice.label
    end,
  }, function(choice)
    if choice and choice.source then
      on_choice(choice)
    elseif choice then
      M.type(nil, on_choice)
    end
  end)
end

return M
