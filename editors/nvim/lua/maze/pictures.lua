--- Fetches the verdicts and pictures of the lines in view, and has them drawn.
local client = require('maze.client')
local hints = require('maze.hints')
local options = require('maze.options')
local overlay = require('maze.overlay')
local view = require('maze.view')

local M = {}

--- The lines of each buffer's newest requests.
---@type table<integer, lsp.Range[]?>
local asked = {}

---@param buf integer
function M.clear(buf)
  asked[buf] = nil
  hints.clear(buf)
  overlay.clear(buf)
end

--- Asks once for each range, and passes on the results unless they are out of date by then.
---@param buf integer
---@param ranges lsp.Range[]
---@param method string
---@param params table All but the document and the range.
---@param on_results fun(results: table[], encoding: 'utf-8'|'utf-16'|'utf-32')
local function request_each(buf, ranges, method, params, on_results)
  local version = client.version(buf)
  local results = {}
  for _, range in ipairs(ranges) do
    client.request(
      buf,
      method,
      vim.tbl_extend('error', params, { range = range }),
      function(_, result)
        local server = client.of(buf)
        if server and asked[buf] == ranges and client.version(buf) == version then
          table.insert(results, result or {})
          if #results == #ranges then
            on_results(results, server.offset_encoding)
          end
        end
      end
    )
  end
end

---@param buf integer
function M.refresh(buf)
  local ranges = view.ranges(buf)
  asked[buf] = ranges
  request_each(buf, ranges, 'textDocument/inlayHint', {}, function(results, encoding)
    hints.draw(buf, vim.iter(results):flatten():totable(), encoding)
  end)
  if not options.get().overlay then
    overlay.clear(buf)
    return
  end
  request_each(buf, ranges, 'maze/paths', { reasons = true }, function(results)
    local pictures = {}
    for _, result in ipairs(results) do
      vim.list_extend(pictures, result.paths or {})
      vim.list_extend(pictures, result.reasons or {})
    end
    overlay.show(buf, pictures)
  end)
end

---@param buf integer
---@param group integer The buffer's autocommand group.
function M.attach(buf, group)
  overlay.attach(buf, group)
  view.on_change(buf, group, function()
    if not view.is_within(buf, asked[buf]) then
      M.refresh(buf)
    end
  end)
end

return M
